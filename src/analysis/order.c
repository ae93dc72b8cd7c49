/* Sorts entries and finds their runs. */
#include "analysis/order.h"

#include <stdlib.h>
#include <string.h>

int be_first_of(const int *orders, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return 0;
}

int be_scope_order(const be_record *a, const be_record *b) {
    return BE_FIRST_OF(strcmp(a->workload, b->workload), strcmp(a->type, b->type),
                       strcmp(a->data, b->data), strcmp(a->cache, b->cache),
                       BE_ORDER(be_is_program(a), be_is_program(b)),
                       BE_ORDER(be_has_own_timer(a), be_has_own_timer(b)));
}

static int stable(const void *left, const void *right, void *context) {
    const be_measured *a = *(be_measured *const *)left;
    const be_measured *b = *(be_measured *const *)right;
    const int order = (*(be_entry_order **)context)(a, b);
    return order != 0 ? order : BE_ORDER(a, b);
}

void be_sort_entries(be_measured **entries, size_t count, be_entry_order *order) {
    if (count > 1) {
        qsort_r(entries, count, sizeof(be_measured *), stable, &order);
    }
}

be_entries be_entries_of(be_arena *arena, const be_analysis *analysis) {
    be_measured **entries = be_arena_allocate(arena, analysis->count, sizeof(be_measured *));
    for (size_t i = 0; i < analysis->count; i++) {
        entries[i] = &analysis->entries[i];
    }
    return (be_entries){entries, analysis->count};
}

be_runs be_runs_of(be_arena *arena, be_entries entries, be_entry_order *order) {
    be_measured **sorted = be_arena_allocate(arena, entries.count, sizeof(be_measured *));
    memcpy(sorted, entries.items, entries.count * sizeof(be_measured *));
    be_sort_entries(sorted, entries.count, order);
    be_runs runs = {be_arena_allocate(arena, entries.count, sizeof(be_entries)), 0};
    for (size_t i = 0; i < entries.count; i++) {
        if (i == 0 || order(sorted[i - 1], sorted[i]) != 0) {
            runs.items[runs.count++].items = &sorted[i];
        }
        runs.items[runs.count - 1].count++;
    }
    return runs;
}

int be_by_variant_name(const be_measured *a, const be_measured *b) {
    return strcmp(a->record->variant, b->record->variant);
}
