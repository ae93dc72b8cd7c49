/* Arranges cases by size and by variant. */
#include "analysis/arrange.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"
#include "analysis/trust.h"

static int by_scope(const be_measured *a, const be_measured *b) {
    return be_scope_order(a->record, b->record);
}

/* By workload, warm before cold, and then with the types and data in the sweep's order. */
static int by_place_in_reports(const void *left, const void *right) {
    const be_record *a = ((const be_case_scope *)left)->record;
    const be_record *b = ((const be_case_scope *)right)->record;
    return BE_FIRST_OF(strcmp(a->workload, b->workload), strcmp(b->cache, a->cache),
                       BE_ORDER(a, b));
}

static int by_size(const be_measured *a, const be_measured *b) {
    return BE_FIRST_OF(strcmp(a->record->size, b->record->size),
                       BE_ORDER(a->record->part, b->record->part));
}

int be_by_series(const be_measured *a, const be_measured *b) {
    return BE_FIRST_OF(strcmp(a->record->variant, b->record->variant),
                       strcmp(a->record->device, b->record->device),
                       BE_ORDER(a->record->host_operands, b->record->host_operands),
                       BE_ORDER(a->reduced, b->reduced),
                       a->reduced ? strcmp(a->record->precision, b->record->precision) : 0);
}

static int by_group(const be_measured *a, const be_measured *b) {
    return BE_ORDER(a->group, b->group);
}

static int by_work(const void *left, const void *right) {
    const be_group *a = left;
    const be_group *b = right;
    return BE_FIRST_OF(BE_ORDER(a->work, b->work), BE_ORDER(a->record->extent, b->record->extent),
                       BE_ORDER(a->record, b->record));
}

static int by_first_case(const void *left, const void *right) {
    const be_series *a = left;
    const be_series *b = right;
    return BE_ORDER(a->first, b->first);
}

static be_group make_group(be_entries entries) {
    be_group group = {
        .entries = entries.items, .count = entries.count, .record = entries.items[0]->record};
    for (size_t i = 0; i < entries.count; i++) {
        const be_record *record = entries.items[i]->record;
        group.work = fmax(group.work, record->flops > 0 ? record->flops : record->bytes);
        if (be_may_lead(entries.items[i])) {
            const be_measured **best = be_on_gpu(record) ? &group.best_gpu : &group.best_cpu;
            *best = be_faster(*best, entries.items[i], BE_KERNEL_ALONE);
        }
    }
    return group;
}

static void choose_axis(be_case_scope *scope) {
    const char *first_square = NULL;
    for (size_t i = 0; i < scope->group_count; i++) {
        const be_group *group = &scope->groups[i];
        if (group->record->square) {
            first_square = first_square != NULL ? first_square : group->record->size;
            scope->square_axis |= strcmp(first_square, group->record->size) != 0;
        }
    }
    scope->square_axis |= scope->group_count == 1 && first_square != NULL;
    for (size_t i = 0; i < scope->group_count; i++) {
        scope->groups[i].on_axis = !scope->square_axis || scope->groups[i].record->square;
    }
}

static void make_groups(be_arena *arena, be_case_scope *scope) {
    const be_runs sizes = be_runs_of(arena, scope->entries, by_size);
    scope->group_count = sizes.count;
    scope->groups = be_arena_allocate(arena, sizes.count, sizeof *scope->groups);
    for (size_t i = 0; i < sizes.count; i++) {
        scope->groups[i] = make_group(sizes.items[i]);
    }
    be_sort(scope->groups, sizes.count, sizeof *scope->groups, by_work);
    for (size_t i = 0; i < sizes.count; i++) {
        for (size_t j = 0; j < scope->groups[i].count; j++) {
            scope->groups[i].entries[j]->group = &scope->groups[i];
        }
    }
    be_sort_entries(scope->entries.items, scope->entries.count, by_group);
    choose_axis(scope);
}

static be_point make_point(be_entries run, const char *label) {
    be_measured **entries = run.items;
    be_point point = {.group = entries[0]->group, .entries = entries, .count = run.count};
    bool swept = false;
    for (size_t i = 0; i < run.count; i++) {
        swept |= strcmp(entries[i]->record->params, entries[0]->record->params) != 0;
        for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
            point.best[charge] = be_faster(point.best[charge], entries[i], charge);
        }
    }
    for (size_t i = 0; i < run.count; i++) {
        entries[i]->label = label;
        entries[i]->swept = swept;
        entries[i]->best = entries[i] == point.best[BE_KERNEL_ALONE];
        if (point.best[BE_KERNEL_ALONE] == NULL && be_is_faulty(entries[i])) {
            point.fault = entries[i];
        }
    }
    return point;
}

/* A curve or a column shows the best of all a variant's cases, so a label for only some would
 * mislead. */
static const char *label_of(be_entries variant) {
    const char *label = variant.items[0]->record->label;
    for (size_t i = 0; i < variant.count; i++) {
        label = strcmp(label, variant.items[i]->record->label) == 0 ? label : "";
    }
    return label[0] != '\0' ? label : variant.items[0]->record->variant;
}

static be_series make_series(be_arena *arena, be_entries variant) {
    const be_runs sizes = be_runs_of(arena, variant, by_group);
    const char *label = label_of(variant);
    be_point *points = be_arena_allocate(arena, sizes.count, sizeof *points);
    for (size_t i = 0; i < sizes.count; i++) {
        points[i] = make_point(sizes.items[i], label);
    }
    return (be_series){variant.items[0], points, sizes.count, .left_out = false};
}

static void choose_rate(be_arena *arena, be_case_scope *scope) {
    const char *item_name = scope->record->item_name;
    bool memory_bound = true;
    for (size_t i = 0; i < scope->entries.count; i++) {
        const be_record *record = scope->entries.items[i]->record;
        memory_bound &= !(record->flops > record->bytes);
    }
    if (item_name[0] != '\0') {
        scope->rate = BE_RATE_OF_ITEMS;
        scope->rate_unit = be_arena_format(arena, "G%s/s", item_name);
    } else {
        scope->rate = memory_bound ? BE_RATE_OF_BYTES : BE_RATE_OF_FLOPS;
        scope->rate_unit = memory_bound ? "GB/s" : "GFLOP/s";
    }
}

static be_case_scope make_scope(be_arena *arena, be_entries entries) {
    be_case_scope scope = {.record = entries.items[0]->record, .entries = entries};
    choose_rate(arena, &scope);
    make_groups(arena, &scope);
    const be_runs variants = be_runs_of(arena, entries, be_by_series);
    scope.series_count = variants.count;
    scope.series = be_arena_allocate(arena, variants.count, sizeof *scope.series);
    for (size_t i = 0; i < variants.count; i++) {
        scope.series[i] = make_series(arena, variants.items[i]);
    }
    be_sort(scope.series, variants.count, sizeof *scope.series, by_first_case);
    return scope;
}

void be_arrange(be_analysis *analysis) {
    be_arena *arena = &analysis->arena;
    const be_runs scopes = be_runs_of(arena, be_entries_of(arena, analysis), by_scope);
    analysis->scope_count = scopes.count;
    analysis->scopes = be_arena_allocate(arena, scopes.count, sizeof *analysis->scopes);
    for (size_t i = 0; i < scopes.count; i++) {
        analysis->scopes[i] = make_scope(arena, scopes.items[i]);
    }
    be_sort(analysis->scopes, scopes.count, sizeof *analysis->scopes, by_place_in_reports);
}

const be_series *be_series_of(const be_case_scope *scope, const be_measured *entry) {
    for (size_t i = 0; i < scope->series_count; i++) {
        if (be_by_series(scope->series[i].first, entry) == 0) {
            return &scope->series[i];
        }
    }
    return NULL;
}

static int against_group(const void *key, const void *item) {
    return BE_ORDER((const be_group *)key, ((const be_point *)item)->group);
}

const be_point *be_point_at(const be_series *series, const be_group *group) {
    return bsearch(group, series->points, series->count, sizeof *series->points, against_group);
}
