/* Chooses each size's baseline and takes the speedups over it. */
#include "analysis/speedup.h"

#include <stdlib.h>
#include <string.h>

#include "support/text.h"

const be_measured *be_baseline_of(const be_group *group, const char *variant) {
    if (variant[0] == '\0') {
        return group->best_cpu;
    }
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (strcmp(entry->record->variant, variant) == 0 && !entry->marks[BE_MARK_IMPLAUSIBLE]) {
            fastest = be_faster(fastest, entry, BE_KERNEL_ALONE);
        }
    }
    return fastest;
}

be_estimate be_speedup_over(const be_measured *baseline, const be_measured *entry,
                            be_charge charge) {
    const be_estimate time = be_has_copies(charge) ? entry->total : be_charged_time(entry, charge);
    if (baseline == NULL || !be_has_value(time)) {
        return be_no_estimate();
    }
    /* A case is not independent of itself: that ratio is exactly 1. */
    if (entry == baseline && !be_has_copies(charge)) {
        return (be_estimate){1, 1, 1};
    }
    const bool waits = charge == BE_ONE_CALL && be_leaves_out_copies(baseline->record);
    return be_reportable(be_estimate_ratio(waits ? baseline->latency : baseline->time, time));
}

static void take_speedups(be_group *group, const char *variant) {
    group->baseline_name = variant;
    group->baseline = be_baseline_of(group, variant);
    for (size_t i = 0; i < group->count; i++) {
        be_measured *entry = group->entries[i];
        entry->speedup = be_speedup_over(group->baseline, entry, BE_KERNEL_ALONE);
        entry->speedup_latency = be_speedup_over(group->baseline, entry, BE_ONE_CALL);
        entry->speedup_total = be_speedup_over(group->baseline, entry, BE_WITH_PINNED);
        entry->marks[BE_MARK_TOO_UNCERTAIN] = be_is_too_uncertain(entry->speedup) ||
                                              be_is_too_uncertain(entry->speedup_latency) ||
                                              be_is_too_uncertain(entry->speedup_total);
    }
}

void be_set_baseline(be_analysis *analysis, const char *variant) {
    analysis->baseline = variant;
    for (size_t i = 0; i < analysis->scope_count; i++) {
        for (size_t j = 0; j < analysis->scopes[i].group_count; j++) {
            take_speedups(&analysis->scopes[i].groups[j], variant);
        }
    }
}

be_status be_choose_baseline(be_analysis *analysis, const char *name) {
    BE_LIST(const char *) names = {0};
    const char *found = NULL;
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const be_case_scope *scope = &analysis->scopes[i];
        for (size_t j = 0; j < scope->series_count; j++) {
            const char *variant = scope->series[j].first->record->variant;
            if (strcmp(variant, name) == 0 || (found == NULL && be_same_name(variant, name))) {
                found = variant;
            }
            /* Scopes have most of their names in common. */
            if (be_find_name(variant, names.items, names.count) == names.count) {
                BE_PUSH(names, variant);
            }
        }
    }
    be_status status = BE_OK;
    if (found != NULL) {
        be_set_baseline(analysis, found);
    } else {
        status = be_fail(BE_INVALID, "no variant '%s' to serve as the baseline: %s", name,
                         be_suggest(&analysis->arena, name, names.items, names.count));
    }
    free(names.items);
    return status;
}
