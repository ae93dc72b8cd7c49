/* Finds the number of calls at which the GPU overtakes the CPU. */
#include "analysis/reuse.h"

#include <math.h>

#include "analysis/trust.h"

static const double MOST_CALLS = 1e9;
/* The lead can change hands more than once, so the search comes down in steps of this factor. */
static const double STEP = 0.9;

/* Set-up has no interval of its own. */
static be_estimate time_after(be_reuse reuse, const be_measured *entry, double calls) {
    const be_record *record = entry->record;
    const bool pays = be_on_gpu(record) || be_is_program(record);
    const be_estimate first = pays ? be_charged_time(entry, reuse.charge) : entry->time;
    const double setup_s = reuse.counts_setup ? fmax(0, record->setup_s) : 0;
    return (be_estimate){setup_s + first.value + (calls - 1) * entry->time.value,
                         setup_s + first.low + (calls - 1) * entry->time.low,
                         setup_s + first.high + (calls - 1) * entry->time.high};
}

static bool takes_part(const be_measured *entry) {
    return be_may_lead(entry) && !entry->record->host_operands &&
           !be_uses_tensor_cores(entry->record) && !entry->marks[BE_MARK_TIMER_OVER_WALL];
}

be_estimate be_speedup_after(be_reuse reuse, double calls) {
    be_estimate cpu = be_no_estimate();
    be_estimate gpu = be_no_estimate();
    for (size_t i = 0; i < reuse.group->count; i++) {
        const be_measured *entry = reuse.group->entries[i];
        be_estimate *least = be_on_gpu(entry->record) ? &gpu : &cpu;
        const be_estimate time = time_after(reuse, entry, calls);
        if (takes_part(entry) && (!be_has_value(*least) || time.value < least->value)) {
            *least = time;
        }
    }
    return be_estimate_ratio(cpu, gpu);
}

typedef enum { BY_VALUE, AT_WORST, AT_BEST } reading;

static bool is_ahead(be_reuse reuse, double calls, reading read) {
    const be_estimate speedup = be_speedup_after(reuse, calls);
    const double readings[] = {speedup.value, speedup.low, speedup.high};
    return (isnan(readings[read]) ? speedup.value : readings[read]) > 1;
}

static double ahead_from(be_reuse reuse, reading read) {
    double ahead = INFINITY;
    double behind = MOST_CALLS;
    while (behind > 0 && is_ahead(reuse, behind, read)) {
        ahead = behind;
        behind = floor(STEP * behind);
    }
    while (isfinite(ahead) && ahead - behind > 1) {
        const double middle = floor((ahead + behind) / 2);
        *(is_ahead(reuse, middle, read) ? &ahead : &behind) = middle;
    }
    return ahead;
}

be_estimate be_calls_to_repay(be_reuse reuse) {
    if (!be_has_value(be_speedup_after(reuse, 1))) {
        return be_no_estimate();
    }
    const double calls = ahead_from(reuse, BY_VALUE);
    return be_has_interval(be_speedup_after(reuse, fmin(calls, MOST_CALLS)))
               ? (be_estimate){calls, ahead_from(reuse, AT_BEST), ahead_from(reuse, AT_WORST)}
               : (be_estimate){calls, NAN, NAN};
}
