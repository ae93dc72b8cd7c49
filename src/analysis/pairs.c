/* Pairs like with like. */
#include "analysis/pairs.h"

#include <string.h>

#include "support/text.h"

static be_effort effort_of(const be_measured *entry) {
    static const struct {
        const char *variant;
        be_effort effort;
    } built_in[] = {
        {"openmp_target", BE_EFFORT_PLAIN}, {"openmp_target_clang", BE_EFFORT_PLAIN},
        {"cuda_naive", BE_EFFORT_PLAIN},    {"openmp_target_tuned", BE_EFFORT_TUNED},
        {"cuda_tuned", BE_EFFORT_TUNED},
    };
    if (be_is_own_code(entry->machine, entry->record)) {
        return BE_EFFORT_OWN;
    }
    for (size_t i = 0; i < BE_COUNT(built_in); i++) {
        if (strcmp(entry->record->variant, built_in[i].variant) == 0) {
            return built_in[i].effort;
        }
    }
    return BE_EFFORT_OTHER;
}

/* `unit` is NULL for any. */
static const be_measured *fastest_by(const be_group *group, const char *backend, be_effort effort,
                                     const char *unit) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        const be_record *record = entry->record;
        if (be_may_lead(entry) && be_leaves_out_copies(record) &&
            be_starts_with(record->backend, backend) &&
            (unit == NULL || strcmp(record->unit, unit) == 0) && effort_of(entry) == effort) {
            fastest = be_faster(fastest, entry, BE_KERNEL_ALONE);
        }
    }
    return fastest;
}

be_fair_pair be_fair_pair_at(const be_group *group, be_effort effort) {
    const be_measured *offload = fastest_by(group, "offload", effort, NULL);
    const be_measured *cuda =
        offload != NULL ? fastest_by(group, "cuda", effort, offload->record->unit) : NULL;
    return (be_fair_pair){cuda != NULL ? offload : NULL, cuda};
}
