/* Chooses what the size axis measures: a square's side, the one dimension that varies, or work. */
#include "report/figures/sizes.h"

#include <stdlib.h>
#include <string.h>

#include "breakeven_workload.h"

/* In a size such as 35x79x19, the text from that dimension on; "" if it has no such dimension. */
static const char *from_dimension(const char *size, size_t dimension) {
    for (size_t i = 0; i < dimension; i++) {
        size += strcspn(size, "x");
        size += *size == 'x';
    }
    return size;
}

static double dimension_of(const char *size, size_t dimension) {
    return (double)strtoull(from_dimension(size, dimension), NULL, 10);
}

static bool varies(const be_subject *subject, const char *size, size_t dimension) {
    for (size_t i = 0; i < subject->sheet_count; i++) {
        const be_case_scope *scope = subject->sheets[i].scope;
        for (size_t j = 0; j < scope->group_count; j++) {
            const be_group *group = &scope->groups[j];
            if (group->on_axis &&
                dimension_of(group->record->size, dimension) != dimension_of(size, dimension)) {
                return true;
            }
        }
    }
    return false;
}

/* The groups are in order of work. */
static bool any_dimension_shrinks(const be_case_scope *scope) {
    const char *before = "";
    for (const be_group *group = scope->groups; group < scope->groups + scope->group_count;
         group++) {
        if (!group->on_axis) {
            continue;
        }
        for (size_t i = 0; i < BE_MAX_DIMS; i++) {
            if (dimension_of(group->record->size, i) < dimension_of(before, i)) {
                return true;
            }
        }
        before = group->record->size;
    }
    return false;
}

static bool all_square(const be_subject *subject) {
    bool square = true;
    for (size_t i = 0; i < subject->sheet_count; i++) {
        square &= subject->sheets[i].scope->square_axis;
    }
    return square;
}

static const be_group *first_on_axis(const be_case_scope *scope) {
    const be_group *group = scope->groups;
    while (!group->on_axis) {
        group++;
    }
    return group;
}

/* "N in the size 1024xN". */
static const char *title_with_unknown(be_arena *arena, const char *size, size_t dimension) {
    const char *start = from_dimension(size, dimension);
    return be_arena_format(arena, "N in the size %.*sN%s", (int)(start - size), size,
                           start + strcspn(start, "x"));
}

be_size_axis be_size_axis_of(const be_subject *subject) {
    const be_group *first = first_on_axis(subject->sheets[0].scope);
    const char *size = first->record->size;
    be_size_axis sizes = {.axis = {.title = "size", .scale = BE_SCALE_BINARY}};
    size_t varying = 0;
    for (size_t i = 0; i < BE_MAX_DIMS; i++) {
        if (varies(subject, size, i)) {
            sizes.dimension = i;
            varying++;
        }
    }
    sizes.single = varying == 0;
    if (all_square(subject)) {
        sizes.axis.title = strchr(size, 'x') != NULL ? "size (every dimension)" : "size";
    } else if (sizes.single) {
        sizes.axis.only_label = be_say_figure_size(subject->arena, first);
    } else if (varying == 1) {
        sizes.axis.title = title_with_unknown(subject->arena, size, sizes.dimension);
    } else {
        sizes.by_work = true;
        for (size_t i = 0; i < subject->sheet_count; i++) {
            sizes.unrelated |= any_dimension_shrinks(subject->sheets[i].scope);
        }
        sizes.axis =
            (be_plot_axis){.title = first->record->flops > 0 ? "FLOPs per call" : "bytes per call"};
    }
    return sizes;
}

double be_place_of(const be_size_axis *sizes, const be_group *group) {
    return sizes->by_work ? group->work : dimension_of(group->record->size, sizes->dimension);
}
