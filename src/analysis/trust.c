/* Marks the code that a file gives reason to doubt. */
#include "analysis/trust.h"

#include <string.h>

#include "analysis/impossible.h"
#include "analysis/order.h"

static bool is_wrong(const be_measured *entry) {
    return entry->record->status == BE_CASE_WRONG;
}

static bool is_impossible(const be_measured *entry) {
    return entry->reading.time.value < be_least_time_s(entry->machine, entry->record);
}

/* A lower precision may have units whose rate was not measured. */
static bool is_implausible(const be_measured *entry) {
    return !entry->reduced &&
           entry->reading.time.value < be_least_plausible_time_s(entry->machine, entry->record);
}

static const struct {
    be_mark mark;
    bool (*is_shown_by)(const be_measured *entry);
} doubts[] = {
    {BE_MARK_WRONG_ELSEWHERE, is_wrong},
    {BE_MARK_IMPOSSIBLE, is_impossible},
    {BE_MARK_IMPLAUSIBLE, is_implausible},
};

static int by_code(const be_measured *left, const be_measured *right) {
    const be_record *a = left->record;
    const be_record *b = right->record;
    return BE_FIRST_OF(strcmp(a->workload, b->workload), strcmp(a->variant, b->variant),
                       strcmp(a->params, b->params));
}

/* The gravest doubt alone is marked. */
static void mark_code(be_measured *const *entries, size_t count) {
    bool found = false;
    for (size_t doubt = 0; doubt < BE_COUNT(doubts) && !found; doubt++) {
        for (size_t i = 0; i < count; i++) {
            found |= doubts[doubt].is_shown_by(entries[i]);
        }
        for (size_t i = 0; i < count; i++) {
            entries[i]->marks[doubts[doubt].mark] = found && be_has_value(entries[i]->reading.time);
        }
    }
}

/* A user's workload may count work that right code need not do, as for a search that ends early.
 * Its counts stand against a variant only if they describe some other on that device. */
static void excuse_overstated_work(be_analysis *analysis, bool on_gpu) {
    bool describes_some = false;
    for (size_t i = 0; i < analysis->count; i++) {
        const be_measured *entry = &analysis->entries[i];
        describes_some |= be_on_gpu(entry->record) == on_gpu && be_has_value(entry->reading.time) &&
                          !entry->marks[BE_MARK_IMPLAUSIBLE] && be_bar_of(entry) == NULL;
    }
    for (size_t i = 0; !describes_some && i < analysis->count; i++) {
        be_measured *entry = &analysis->entries[i];
        if (entry->record->own_workload && be_on_gpu(entry->record) == on_gpu) {
            entry->marks[BE_MARK_IMPLAUSIBLE] = false;
        }
    }
}

void be_mark_untrusted(be_analysis *analysis) {
    be_measured *const *entries = be_sorted_entries(&analysis->arena, analysis, by_code);
    for (size_t start = 0, length = 0; start < analysis->count; start += length) {
        length = be_run_length(entries + start, analysis->count - start, by_code);
        mark_code(entries + start, length);
    }
    excuse_overstated_work(analysis, false);
    excuse_overstated_work(analysis, true);
}

const be_mark_info *be_bar_of(const be_measured *entry) {
    if (entry->marks[BE_MARK_WRONG_ELSEWHERE]) {
        return &be_marks[BE_MARK_WRONG_ELSEWHERE];
    }
    return entry->marks[BE_MARK_IMPOSSIBLE] ? &be_marks[BE_MARK_IMPOSSIBLE] : NULL;
}

const char *be_outcome_name(const be_measured *entry) {
    const be_mark_info *bar = be_bar_of(entry);
    return bar != NULL ? bar->name : be_case_status_names[entry->record->status];
}

bool be_is_faulty(const be_measured *entry) {
    return be_bar_of(entry) != NULL || be_case_failed(entry->record->status);
}

bool be_may_lead(const be_measured *entry) {
    return !entry->reduced && !entry->marks[BE_MARK_IMPLAUSIBLE];
}

bool be_was_slowed(const be_measured *entry) {
    return entry->record->shared_card || entry->record->disturbed;
}

bool be_was_slowed_to_timeout(const be_measured *entry) {
    return entry->record->status == BE_CASE_TIMEOUT && be_was_slowed(entry);
}
