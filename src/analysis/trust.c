/* Marks the code that a file gives reason to doubt. */
#include "analysis/trust.h"

#include <math.h>
#include <string.h>

#include "analysis/order.h"

/* Twice what the widest core can do in its first cache: three 64-byte accesses a cycle at 5.7 GHz
 * are 1.1 TB/s. */
static const double THREAD_BYTES_PER_S = 2.2e12;
/* No call can hand work to another core, and hear back, in less. */
static const double HAND_OVER_S = 2e-8;
/* A kernel's data pass its multiprocessor's port to the second cache: 64 bytes a cycle, here at
 * 4 GHz. A whole H100 reaches a fifth of that. */
static const double MULTIPROCESSOR_BYTES_PER_S = 2.5e11;
/* For a file that does not say how many threads or multiprocessors there were. */
static const double MOST_UNITS = 4096;
/* Symmetry can halve the arithmetic, and tensor cores give FP32 products at almost four times the
 * FP32 units' rate. */
static const double MOST_OVER_ROOFLINE = 4;

static double units_of(const be_machine *machine, const char *key) {
    const double units = be_machine_number(machine, key);
    return isnan(units) ? MOST_UNITS : units;
}

/* Code may start threads of its own, whatever number it was given. */
static double least_cpu_time_s(const be_machine *machine, const be_record *record) {
    const double threads = fmax(units_of(machine, "cpu_threads"), be_threads_used(record));
    const double alone_s = record->least_bytes / THREAD_BYTES_PER_S;
    return fmin(alone_s, HAND_OVER_S + alone_s / threads);
}

/* Whether no machine like this one could move the case's `least_bytes` so fast, from any cache. */
static bool is_impossible(const be_measured *entry) {
    const be_record *record = entry->record;
    const double cpu_s = least_cpu_time_s(entry->machine, record);
    const double gpu_s = record->least_bytes / MULTIPROCESSOR_BYTES_PER_S /
                         units_of(entry->machine, "gpu_multiprocessors");
    /* Code that gets host memory may choose to stay on the CPU. */
    const double least_s = !be_on_gpu(record)      ? cpu_s
                           : record->host_operands ? fmin(gpu_s, cpu_s)
                                                   : gpu_s;
    return entry->reading.time.value < least_s;
}

/* So far above its roofline that it skips work, or has an algorithm that the workload's counts do
 * not describe. A lower precision may have units whose rate was not measured. */
static bool is_implausible(const be_measured *entry) {
    const be_record *record = entry->record;
    const be_roof roof = be_roof_of(entry->machine, record);
    const double cache_bytes = be_last_cache_bytes(entry->machine, record);
    /* A cache that holds a fair part of the data lets honest code pass the memory's ceiling. */
    const bool streams = strcmp(record->cache, "cold") == 0 ||
                         record->footprint_bytes > MOST_OVER_ROOFLINE * cache_bytes;
    const double roof_s =
        fmax(streams ? record->bytes / roof.bytes_per_s : NAN, record->flops / roof.flops_per_s);
    return !entry->reduced && entry->reading.time.value < roof_s / MOST_OVER_ROOFLINE;
}

static bool is_wrong(const be_measured *entry) {
    return entry->record->status == BE_CASE_WRONG;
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
    const be_runs codes =
        be_runs_of(&analysis->arena, be_entries_of(&analysis->arena, analysis), by_code);
    for (size_t i = 0; i < codes.count; i++) {
        mark_code(codes.items[i].items, codes.items[i].count);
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

const char *be_why_untimed(const be_measured *entry) {
    return be_bar_of(entry) != NULL ? be_bar_of(entry)->meaning : entry->record->reason;
}

bool be_is_faulty(const be_measured *entry) {
    return be_bar_of(entry) != NULL || be_case_failed(entry->record->status);
}

const be_measured *be_stand_in(const be_measured *known, const be_measured *next,
                               be_charge charge) {
    const be_measured *faster = be_faster(known, next, charge);
    return faster != NULL ? faster : known == NULL || be_is_faulty(next) ? next : known;
}

bool be_may_lead(const be_measured *entry) {
    return !entry->reduced && !entry->marks[BE_MARK_IMPLAUSIBLE];
}

const be_measured *be_leader_of(const be_group *group, be_charge charge, be_case_filter *passes,
                                const void *context) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (be_may_lead(entry) && passes(entry, context)) {
            fastest = be_faster(fastest, entry, charge);
        }
    }
    return fastest;
}

bool be_was_slowed(const be_measured *entry) {
    return entry->record->shared_card || entry->record->disturbed;
}

bool be_was_slowed_to_timeout(const be_measured *entry) {
    return entry->record->status == BE_CASE_TIMEOUT && be_was_slowed(entry);
}
