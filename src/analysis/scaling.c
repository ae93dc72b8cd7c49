/* Parallel efficiency: the work of the fewest threads over that of more, in thread-seconds. */
#include "analysis/scaling.h"

#include "analysis/order.h"
#include "analysis/speedup.h"

static int by_threads_and_time(const be_measured *a, const be_measured *b) {
    return BE_FIRST_OF(BE_ORDER(be_threads_used(a->record), be_threads_used(b->record)),
                       BE_ORDER(a->time.value, b->time.value));
}

be_entries be_scaling_cases(be_arena *arena, const be_point *point) {
    be_measured **entries = be_arena_allocate(arena, point->count, sizeof(be_measured *));
    size_t count = 0;
    for (size_t i = 0; i < point->count; i++) {
        be_measured *entry = entries[count] = point->entries[i];
        count +=
            be_has_value(entry->time) && entry->record->threads > 0 && !be_on_gpu(entry->record);
    }
    be_sort_entries(entries, count, by_threads_and_time);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 ||
            be_threads_used(entries[i]->record) != be_threads_used(entries[kept - 1]->record)) {
            entries[kept++] = entries[i];
        }
    }
    return (be_entries){entries, kept > 1 ? kept : 0};
}

static be_estimate scaled(be_estimate estimate, double factor) {
    return (be_estimate){factor * estimate.value, factor * estimate.low, factor * estimate.high};
}

void be_find_efficiencies(be_arena *arena, const be_point *point) {
    const be_entries cases = be_scaling_cases(arena, point);
    for (size_t i = 0; i < cases.count; i++) {
        be_measured *entry = cases.items[i];
        entry->fewest_threads = be_threads_used(cases.items[0]->record);
        entry->efficiency = scaled(be_speedup_over(cases.items[0], entry, BE_KERNEL_ALONE),
                                   (double)entry->fewest_threads / be_threads_used(entry->record));
    }
}

be_estimate be_thread_speedup(const be_measured *entry) {
    return scaled(entry->efficiency, be_threads_used(entry->record));
}
