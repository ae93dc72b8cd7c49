/* Takes a variant's time as a fixed cost, that of its threads, plus work that they share. */
#include "analysis/one_thread.h"

#include <math.h>
#include <string.h>

#include "analysis/trust.h"

/* Between two sizes that are closer, noise would hide the slope. */
static const double LEAST_GROWTH = 4;

static bool was_tried_on_one_thread(const be_point *point) {
    for (size_t i = 0; i < point->count; i++) {
        const be_measured *entry = point->entries[i];
        if (be_has_value(entry->time) && be_threads_used(entry->record) <= 1) {
            return true;
        }
    }
    return false;
}

/* Where the line through its smallest size and the next meets no work at all. NAN without two. */
static double fixed_cost_s(const be_series *series) {
    const be_measured *first = NULL;
    for (size_t i = 0; i < series->count; i++) {
        const be_measured *next = series->points[i].best[BE_KERNEL_ALONE];
        if (next == NULL || !next->group->on_axis) {
            continue;
        }
        first = first != NULL ? first : next;
        const double growth = next->group->work / first->group->work;
        if (growth >= LEAST_GROWTH) {
            return first->time.value - fmax(0, next->time.value - first->time.value) / (growth - 1);
        }
    }
    return NAN;
}

static void guess_for_series(const be_series *series) {
    const double fixed_s = fixed_cost_s(series);
    for (const be_point *point = series->points; point < series->points + series->count; point++) {
        const bool tried = was_tried_on_one_thread(point);
        for (size_t i = 0; !tried && i < point->count; i++) {
            be_measured *entry = point->entries[i];
            const double alone_s = (entry->time.value - fixed_s) * be_threads_used(entry->record);
            entry->one_thread_s = alone_s < entry->time.value ? alone_s : NAN;
        }
    }
}

void be_guess_one_thread(be_analysis *analysis) {
    for (size_t i = 0; i < analysis->scope_count; i++) {
        for (size_t j = 0; j < analysis->scopes[i].series_count; j++) {
            guess_for_series(&analysis->scopes[i].series[j]);
        }
    }
}

const be_measured *be_held_back_rival(const be_measured *baseline, const char *variant) {
    const be_group *group = baseline->group;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (entry->one_thread_s < baseline->time.value &&
            (variant[0] == '\0' ? be_may_lead(entry)
                                : strcmp(entry->record->variant, variant) == 0)) {
            return entry;
        }
    }
    return NULL;
}
