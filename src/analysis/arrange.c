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

static int by_variant(const be_measured *a, const be_measured *b) {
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

static be_group make_group(be_measured **entries, size_t count) {
    be_group group = {.entries = entries, .count = count, .record = entries[0]->record};
    for (size_t i = 0; i < count; i++) {
        const be_record *record = entries[i]->record;
        group.work = fmax(group.work, record->flops > 0 ? record->flops : record->bytes);
        if (be_may_lead(entries[i])) {
            const be_measured **best = be_on_gpu(record) ? &group.best_gpu : &group.best_cpu;
            *best = be_faster(*best, entries[i], BE_KERNEL_ALONE);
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

static void make_groups(be_arena *arena, be_case_scope *scope, be_measured **entries,
                        size_t count) {
    be_sort_entries(entries, count, by_size);
    scope->group_count = be_run_count(entries, count, by_size);
    scope->groups = be_arena_allocate(arena, scope->group_count, sizeof *scope->groups);
    for (size_t i = 0, start = 0; i < scope->group_count; start += scope->groups[i++].count) {
        scope->groups[i] =
            make_group(entries + start, be_run_length(entries + start, count - start, by_size));
    }
    be_sort(scope->groups, scope->group_count, sizeof *scope->groups, by_work);
    for (size_t i = 0; i < scope->group_count; i++) {
        for (size_t j = 0; j < scope->groups[i].count; j++) {
            scope->groups[i].entries[j]->group = &scope->groups[i];
        }
    }
    choose_axis(scope);
}

static be_point make_point(be_measured **entries, size_t count) {
    be_point point = {.group = entries[0]->group, .entries = entries, .count = count};
    bool swept = false;
    for (size_t i = 0; i < count; i++) {
        const be_record *record = entries[i]->record;
        swept |= strcmp(record->params, entries[0]->record->params) != 0;
        for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
            point.best[charge] = be_faster(point.best[charge], entries[i], charge);
        }
    }
    for (size_t i = 0; i < count; i++) {
        entries[i]->swept = swept;
        entries[i]->best = entries[i] == point.best[BE_KERNEL_ALONE];
    }
    return point;
}

static be_series make_series(be_arena *arena, be_measured **entries, size_t count) {
    be_series series = {.first = entries[0]};
    be_sort_entries(entries, count, by_group);
    series.count = be_run_count(entries, count, by_group);
    series.points = be_arena_allocate(arena, series.count, sizeof *series.points);
    for (size_t i = 0, start = 0; i < series.count; start += series.points[i++].count) {
        series.points[i] =
            make_point(entries + start, be_run_length(entries + start, count - start, by_group));
    }
    return series;
}

static void make_all_series(be_arena *arena, be_case_scope *scope, be_measured *const *all,
                            size_t count) {
    be_measured **entries = be_arena_allocate(arena, count, sizeof(be_measured *));
    memcpy(entries, all, count * sizeof(be_measured *));
    be_sort_entries(entries, count, by_variant);
    scope->series_count = be_run_count(entries, count, by_variant);
    scope->series = be_arena_allocate(arena, scope->series_count, sizeof *scope->series);
    for (size_t i = 0, start = 0; i < scope->series_count; i++) {
        const size_t length = be_run_length(entries + start, count - start, by_variant);
        scope->series[i] = make_series(arena, entries + start, length);
        start += length;
    }
    be_sort(scope->series, scope->series_count, sizeof *scope->series, by_first_case);
}

static void choose_rate(be_arena *arena, be_case_scope *scope, be_measured *const *entries,
                        size_t count) {
    const char *item_name = scope->record->item_name;
    bool memory_bound = true;
    for (size_t i = 0; i < count; i++) {
        memory_bound &= !(entries[i]->record->flops > entries[i]->record->bytes);
    }
    if (item_name[0] != '\0') {
        scope->rate = BE_RATE_OF_ITEMS;
        scope->rate_unit = be_arena_format(arena, "G%s/s", item_name);
    } else {
        scope->rate = memory_bound ? BE_RATE_OF_BYTES : BE_RATE_OF_FLOPS;
        scope->rate_unit = memory_bound ? "GB/s" : "GFLOP/s";
    }
}

static be_case_scope make_scope(be_arena *arena, be_measured **entries, size_t count) {
    be_case_scope scope = {.record = entries[0]->record};
    choose_rate(arena, &scope, entries, count);
    make_groups(arena, &scope, entries, count);
    make_all_series(arena, &scope, entries, count);
    return scope;
}

void be_arrange(be_analysis *analysis) {
    be_arena *arena = &analysis->arena;
    be_measured **entries = be_sorted_entries(arena, analysis, by_scope);
    analysis->scope_count = be_run_count(entries, analysis->count, by_scope);
    analysis->scopes = be_arena_allocate(arena, analysis->scope_count, sizeof *analysis->scopes);
    for (size_t i = 0, start = 0; i < analysis->scope_count; i++) {
        const size_t length = be_run_length(entries + start, analysis->count - start, by_scope);
        analysis->scopes[i] = make_scope(arena, entries + start, length);
        start += length;
    }
    be_sort(analysis->scopes, analysis->scope_count, sizeof *analysis->scopes, by_place_in_reports);
}

const be_series *be_series_of(const be_case_scope *scope, const be_measured *entry) {
    for (size_t i = 0; i < scope->series_count; i++) {
        if (by_variant(scope->series[i].first, entry) == 0) {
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
