/* Gives each case its times and marks. */
#include "analysis/analysis.h"

#include <math.h>
#include <string.h>

#include "analysis/crossing.h"
#include "analysis/scaling.h"

static const double FULL_CLOCK = 0.98;
static const double NEAR_FLOOR = 2;
static const double ROOFLINE_NOISE = 0.05;
static const double NEGLIGIBLE_UPLOAD = 1e-4; /* as a share of the operands */

/* From samples of its own; or else from calls that were each timed with their wait anyway; or else
 * from the round trips. */
static be_estimate latency_of(const be_measured *entry, const be_sample *samples, size_t count) {
    be_estimate latency = be_estimate_phase(samples, count, BE_PHASE_LATENCY).time;
    if (!be_has_value(latency) && strcmp(entry->record->timing, "wall") == 0) {
        latency = entry->time;
    }
    return be_has_value(latency) ? latency : be_estimate_between_copies(samples, count);
}

static void measure(be_measured *entry, const be_results *results) {
    const be_record *record = entry->record;
    const be_sample *samples = results->samples.items + record->first_sample;
    const size_t count = record->sample_count;
    entry->time = entry->reading.time;
    entry->marks[BE_MARK_ONE_TRIAL] = entry->reading.trials == 1;
    for (size_t i = 0; i < count; i++) {
        entry->marks[BE_MARK_THROTTLED] |= samples[i].throttled != 0;
    }
    if (be_leaves_out_copies(record)) {
        entry->latency = latency_of(entry, samples, count);
    }
    if (be_is_program(record) || (be_on_gpu(record) && strcmp(record->transfers, "none") != 0)) {
        entry->total = be_estimate_phase(samples, count, BE_PHASE_TOTAL).time;
        entry->copy_in_s = be_estimate_phase(samples, count, BE_PHASE_COPY_IN).time.value;
        entry->copy_out_s = be_estimate_phase(samples, count, BE_PHASE_COPY_OUT).time.value;
    }
}

static bool is_imprecise(be_estimate time, double precision) {
    return be_has_value(time) &&
           (!be_has_interval(time) || (precision > 0 && be_estimate_reach(time) > precision));
}

/* Half the gap between 1 and the next number; NAN for exact arithmetic. */
static double roundoff_of(const char *precision) {
    static const struct {
        const char *precision;
        double roundoff;
    } formats[] = {{"fp64", 0x1p-53},
                   {"fp32", 0x1p-24},
                   {"tf32", 0x1p-11},
                   {"fp16", 0x1p-11},
                   {"bf16", 0x1p-8}};
    for (size_t i = 0; i < BE_COUNT(formats); i++) {
        if (strcmp(precision, formats[i].precision) == 0) {
            return formats[i].roundoff;
        }
    }
    return NAN;
}

/* Without a trace, any set-up in a sweep with code of the user's may. What goes into a copy of the
 * inputs is in the total, and a few bytes beside large operands would not change it. */
static bool may_upload_in_setup(const be_results *results, const be_record *record) {
    return isnan(record->setup_upload_bytes)
               ? !isnan(record->setup_s) && results->sources.count > 0
               : record->setup_upload_bytes >
                     fmax(0, record->copy_bytes) + NEGLIGIBLE_UPLOAD * record->footprint_bytes;
}

static void mark(be_measured *entry, const be_results *results) {
    const double precision = results->precision;
    const be_record *record = entry->record;
    const be_machine *machine = entry->machine;
    const bool gpu = be_on_gpu(record);
    const double floor_s =
        record->floor_s > 0 ? record->floor_s : be_machine_number(machine, "ceiling.launch_s");
    entry->roofline = be_roof_time_s(machine, record) / entry->time.value;
    entry->marks[BE_MARK_IMPRECISE] = is_imprecise(entry->time, precision);
    entry->marks[BE_MARK_IMPRECISE_TOTAL] = (be_has_own_timer(record) || !be_is_program(record)) &&
                                            is_imprecise(entry->total, precision);
    entry->marks[BE_MARK_NEAR_FLOOR] =
        gpu && !be_is_program(record) && entry->time.value <= NEAR_FLOOR * floor_s;
    entry->marks[BE_MARK_IN_CACHE] =
        strcmp(record->cache, "warm") == 0 && !record->host_operands &&
        record->footprint_bytes > 0 &&
        record->footprint_bytes <= be_last_cache_bytes(machine, record);
    entry->marks[BE_MARK_ABOVE_ROOFLINE] = entry->roofline > 1 + ROOFLINE_NOISE;
    entry->marks[BE_MARK_OWN_COPIES] = record->host_operands;
    entry->marks[BE_MARK_TOLERANCE] = !isnan(record->tolerance);
    /* Beyond that, under half of the digits are right. */
    entry->marks[BE_MARK_LARGE_ERROR] = record->error > sqrt(roundoff_of(record->precision));
    entry->marks[BE_MARK_THREADS_SEEN] = !gpu && be_threads_used(record) != record->threads;
    entry->marks[BE_MARK_SHARED_CARD] = record->shared_card;
    entry->marks[BE_MARK_DISTURBED] = record->disturbed;
    entry->marks[BE_MARK_SETUP_UPLOADS] =
        be_has_value(entry->total) && may_upload_in_setup(results, record);
    entry->marks[BE_MARK_HIDDEN_COPY] =
        be_has_value(entry->total) && record->replaced_bytes > 0 && isnan(record->copy_bytes);
    entry->marks[BE_MARK_UNVERIFIED] = record->unverified;
    entry->marks[BE_MARK_COARSE_TIMER] = record->timer_step_s > precision * entry->time.value;
    entry->marks[BE_MARK_TIMER_OVER_WALL] =
        entry->time.value - record->timer_step_s > entry->total.value;
}

/* Stands in for the card's own figure, where a file lacks that. NAN if every case was throttled. */
static double highest_free_clock(const be_results *results) {
    double mhz = NAN;
    for (size_t i = 0; i < results->cases.count; i++) {
        const be_record *record = &results->cases.items[i];
        mhz = record->throttle[0] == '\0' ? fmax(mhz, record->clock_mhz) : mhz;
    }
    return mhz;
}

/* The driver goes on giving a reason for a second after the load that caused it. */
static void mark_throttled(be_measured *entry, double free_mhz) {
    const double top_mhz = be_machine_number(entry->machine, "gpu_top_clock_mhz");
    const bool at_full_speed =
        entry->record->clock_mhz >= FULL_CLOCK * (isnan(top_mhz) ? free_mhz : top_mhz);
    entry->marks[BE_MARK_THROTTLED] |= entry->record->throttle[0] != '\0';
    entry->marks[BE_MARK_THROTTLED] &= !at_full_speed;
}

static bool is_reduced(const be_record *record) {
    return roundoff_of(record->precision) >
           roundoff_of(strcmp(record->type, "double") == 0 ? "fp64" : "fp32");
}

/* Runs that all print 2 ms agree, yet the time may be anything that is rounded or cut off to 2. */
static void widen_by_step(be_estimate *time, double step_s) {
    const double share = step_s > 0 ? fmin(1, step_s / time->value) : 0;
    time->low *= 1 - share / 2;
    time->high *= 1 + share;
}

void be_analyse(const be_results *results, be_analysis *analysis) {
    *analysis = (be_analysis){.results = results, .count = results->cases.count};
    analysis->machines = be_machines_of(&analysis->arena, &results->environment);
    analysis->entries = be_arena_allocate(&analysis->arena, analysis->count, sizeof(be_measured));
    for (size_t i = 0; i < analysis->count; i++) {
        const be_record *record = &results->cases.items[i];
        be_measured *entry = &analysis->entries[i];
        *entry = (be_measured){.record = record,
                               .shown_name = record->variant,
                               .machine = be_machine_of_part(&analysis->machines, record->part),
                               .traces = be_rows_of_case(&results->traces, (uint32_t)i),
                               .reading = {.time = be_no_estimate()},
                               .time = be_no_estimate(),
                               .latency = be_no_estimate(),
                               .efficiency = be_no_estimate(),
                               .one_thread_s = NAN,
                               .total = be_no_estimate(),
                               .copy_in_s = NAN,
                               .copy_out_s = NAN,
                               .roofline = NAN,
                               .reduced = is_reduced(record)};
        if (record->status == BE_CASE_OK && record->sample_count > 0) {
            entry->reading = be_estimate_phase(results->samples.items + record->first_sample,
                                               record->sample_count, BE_PHASE_KERNEL);
            widen_by_step(&entry->reading.time, record->timer_step_s);
        }
    }
    /* Everything later goes by `time`, so a case that gets none can win nothing. */
    be_mark_untrusted(analysis);
    const double free_mhz = highest_free_clock(results);
    for (size_t i = 0; i < analysis->count; i++) {
        be_measured *entry = &analysis->entries[i];
        if (be_has_value(entry->reading.time) && be_bar_of(entry) == NULL) {
            measure(entry, results);
            mark(entry, results);
            mark_throttled(entry, free_mhz);
        }
    }
    be_arrange(analysis);
    for (size_t i = 0; i < analysis->scope_count; i++) {
        for (size_t j = 0; j < analysis->scopes[i].series_count; j++) {
            const be_series *series = &analysis->scopes[i].series[j];
            be_guess_one_thread(series);
            for (size_t k = 0; k < series->count; k++) {
                be_find_efficiencies(&analysis->arena, &series->points[k]);
            }
        }
    }
    be_set_baseline(analysis, results->baseline);
}

void be_analysis_free(be_analysis *analysis) {
    be_arena_free(&analysis->arena);
    *analysis = (be_analysis){0};
}

void be_use_labels(be_analysis *analysis) {
    for (size_t i = 0; i < analysis->count; i++) {
        analysis->entries[i].shown_name = analysis->entries[i].label;
    }
}

const char *be_workload_of(const be_analysis *analysis) {
    return analysis->count > 0 ? analysis->entries[0].record->workload : "";
}

/* Dates are in ISO 8601. */
int be_date_order(const be_analysis *a, const be_analysis *b) {
    return strcmp(be_machine_text(a->machines.items, "date"),
                  be_machine_text(b->machines.items, "date"));
}

bool be_measures_programs(const be_analysis *analysis) {
    return analysis->count > 0 && be_is_program(analysis->entries[0].record);
}

bool be_any_gpu_leads(const be_analysis *analyses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < analyses[i].count; j++) {
            if (analyses[i].entries[j].group->best_gpu != NULL) {
                return true;
            }
        }
    }
    return false;
}

bool be_is_marked(const be_analysis *analysis, be_mark mark) {
    bool any = false;
    for (size_t i = 0; i < analysis->count; i++) {
        any |= analysis->entries[i].marks[mark];
    }
    return any;
}

size_t be_count_failures(const be_analysis *analysis) {
    size_t failed = 0;
    for (size_t i = 0; i < analysis->count; i++) {
        failed += be_case_failed(analysis->entries[i].record->status);
    }
    return failed;
}
