/* Chooses what the size axis measures: a square's side, the one dimension that varies, or work.
 * Each size that is off it has a row of marks. */
#include "report/figures/sizes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/rivals.h"
#include "breakeven_workload.h"

enum { MOST_SHAPES = 10 };

be_estimate be_quantity_of(const be_subject *subject, be_quantity quantity,
                           const be_measured *entry, be_charge charge) {
    return quantity == BE_QUANTITY_SPEEDUP   ? be_charged_speedup(entry, charge)
           : quantity == BE_QUANTITY_SECONDS ? be_charged_time(entry, charge)
                                             : be_rate_of(subject->sheets[0].scope, entry);
}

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

/* "N in the size 1024xN". */
static const char *title_with_unknown(be_arena *arena, const char *size, size_t dimension) {
    const char *start = from_dimension(size, dimension);
    return be_arena_format(arena, "N in the size %.*sN%s", (int)(start - size), size,
                           start + strcspn(start, "x"));
}

typedef struct {
    bool varies[BE_MAX_DIMS];
    bool shrinks; /* some dimension does, as the work grows */
} spread;

static void add_to_spread(spread *all, const be_case_scope *scope, const char *first) {
    const char *before = "";
    for (const be_group *group = scope->groups; group < scope->groups + scope->group_count;
         group++) {
        const char *size = group->record->size;
        for (size_t i = 0; group->on_axis && i < BE_MAX_DIMS; i++) {
            all->varies[i] |= dimension_of(size, i) != dimension_of(first, i);
            all->shrinks |= dimension_of(size, i) < dimension_of(before, i);
        }
        before = group->on_axis ? size : before;
    }
}

be_size_axis be_size_axis_of(const be_subject *subject) {
    const be_group *first = subject->sheets[0].scope->groups;
    while (!first->on_axis) {
        first++;
    }
    const char *size = first->record->size;
    spread all = {0};
    bool square = true;
    for (size_t i = 0; i < subject->sheet_count; i++) {
        add_to_spread(&all, subject->sheets[i].scope, size);
        square &= subject->sheets[i].scope->square_axis;
    }
    be_size_axis sizes = {.axis = {.title = "size", .scale = BE_SCALE_BINARY}};
    size_t varying = 0;
    for (size_t i = 0; i < BE_MAX_DIMS; i++) {
        sizes.dimension = all.varies[i] ? i : sizes.dimension;
        varying += all.varies[i];
    }
    sizes.single = varying == 0;
    if (square) {
        sizes.axis.title = strchr(size, 'x') != NULL ? "size (every dimension)" : "size";
    } else if (sizes.single) {
        sizes.axis.only_label = be_say_figure_size(subject->arena, first);
    } else if (varying == 1) {
        sizes.axis.title = title_with_unknown(subject->arena, size, sizes.dimension);
    } else {
        sizes.by_work = true;
        sizes.unrelated = all.shrinks;
        sizes.axis = (be_plot_axis){.title = first->record->flops > 0 ? "FLOPs per call"
                                             : first->work > 0        ? "bytes per call"
                                                               : "product of the dimensions"};
    }
    return sizes;
}

double be_place_of(const be_size_axis *sizes, const be_group *group) {
    const char *size = group->record->size;
    double product = 1; /* for a whole program, whose work need not be counted */
    for (size_t i = 0; i < BE_MAX_DIMS; i++) {
        product *= fmax(1, dimension_of(size, i));
    }
    return !sizes->by_work   ? dimension_of(size, sizes->dimension)
           : group->work > 0 ? group->work
                             : product;
}

be_shape_count be_count_shapes(const be_subject *subject) {
    const bool unrelated = be_size_axis_of(subject).unrelated;
    for (const be_sheet *sheet = subject->sheets; sheet < subject->sheets + subject->sheet_count;
         sheet++) {
        const bool needs_no_baseline = be_library_is_rival(sheet->scope, true);
        size_t count = 0;
        for (size_t i = 0; i < sheet->scope->group_count; i++) {
            const be_group *group = &sheet->scope->groups[i];
            size_t variants = 0;
            for (size_t j = 0; j < group->count; j++) {
                variants += group->entries[j]->best;
            }
            count += variants > 1 && !group->left_out &&
                     (needs_no_baseline || group->baseline != NULL) &&
                     (unrelated || !group->on_axis);
        }
        if (count > MOST_SHAPES) {
            return unrelated ? BE_ONLY_SHAPES : BE_MANY_SHAPES;
        }
    }
    return BE_FEW_SHAPES;
}

/* Returns how many there are in all. */
static size_t choose_shapes(const be_subject *subject, const char **chosen, size_t *count) {
    be_sentences sizes = {0};
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_series *series = subject->tracks[i].series;
        for (const be_point *point = series->points; point < series->points + series->count;
             point++) {
            if (!point->group->on_axis && point->best[BE_KERNEL_ALONE] != NULL) {
                BE_PUSH(sizes, point->group->record->size);
            }
        }
    }
    const size_t total = be_sort_unique(sizes.items, sizes.count);
    for (size_t i = 0; i < sizes.count && i < total; i++) {
        if (be_is_sampled(i, total, MOST_SHAPES)) {
            chosen[(*count)++] = sizes.items[i];
        }
    }
    free(sizes.items);
    return total;
}

void be_draw_shape_rows(const be_subject *subject, be_quantity quantity, const char *what,
                        const char *axis_title) {
    be_arena *arena = subject->arena;
    const char *shapes[MOST_SHAPES];
    be_rows rows = {.labels = shapes};
    const size_t total = choose_shapes(subject, shapes, &rows.count);
    be_panel panel = {.y = {.title = axis_title}};
    BE_LIST(const be_measured *) shown = {0};
    for (const be_track *track = subject->tracks; track < subject->tracks + subject->track_count;
         track++) {
        be_curve marks = track->look;
        marks.scattered = true;
        for (size_t i = 0; i < track->series->count; i++) {
            const be_measured *best = track->series->points[i].best[BE_KERNEL_ALONE];
            const size_t row =
                best != NULL ? be_find_name(best->record->size, shapes, rows.count) : rows.count;
            if (row < rows.count) {
                BE_PUSH(shown, best);
                be_add_dot(arena, &marks, (double)row + 1,
                           be_quantity_of(subject, quantity, best, BE_KERNEL_ALONE));
            }
        }
        be_add_curve(&panel, marks);
    }
    if (panel.count == 0 || (!subject->is_wanted && be_count_shapes(subject) != BE_FEW_SHAPES)) {
        free(shown.items);
        return;
    }
    be_canvas *canvas =
        be_begin_figure(subject, BE_JOIN(arena, ", ", what, be_say_without_copies(subject),
                                         "at the shapes that are not square"));
    BE_APPEND(canvas->cases, shown);
    free(shown.items);
    be_put_curve_key(canvas, &panel, 1);
    rows.row_pt = fmax(16, 3 * (double)panel.count);
    be_put_rows(canvas, &panel, &rows, be_put_row_labels(canvas, &rows), be_frame_end_pt(canvas));
    if (rows.count < total) {
        be_remark(canvas,
                  be_arena_format(arena, "%zu of %zu shapes are shown.", rows.count, total));
    }
    be_end_figure(subject, canvas, "shapes");
}
