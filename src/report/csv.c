/* The CSV report. One function names the columns and fills them, so that the two cannot part. */
#include "report/csv.h"

#include <math.h>
#include <string.h>

#include "breakeven_workload.h"
#include "model/columns.h"
#include "report/escape.h"
#include "report/marks.h"
#include "report/warnings.h"
#include "support/quantity.h"

typedef struct {
    be_arena *arena;
    const be_record *record;
    be_csv_fields fields;
} line;

/* Text is escaped as it is written, but a number that starts with a minus must not be. */
static void text(line *row, const char *name, const char *value, const char *help) {
    BE_PUSH(row->fields, (be_csv_field){name, "", help, value, .is_text = true});
}

static void put_number(line *row, const char *name, const char *unit, double value, bool is_whole,
                       const char *help) {
    const char *digits =
        isfinite(value) ? be_arena_format(row->arena, is_whole ? "%.0f" : "%.9g", value) : "";
    BE_PUSH(row->fields, (be_csv_field){name, unit, help, digits, .is_text = false});
}

static void number(line *row, const char *name, const char *unit, double value, const char *help) {
    put_number(row, name, unit, value, false, help);
}

static void count(line *row, const char *name, double value, const char *help) {
    put_number(row, name, "", value, true, help);
}

/* One that is too uncertain has no interval here either; the note says why. */
static void interval(line *row, const char *of, const char *unit, const char *low, const char *high,
                     be_estimate estimate) {
    const be_estimate shown = be_has_value(estimate) ? estimate : be_no_estimate();
    number(row, low, unit, shown.low,
           be_enclose(row->arena, "the low end of the 95% interval of `", of, "`"));
    number(row, high, unit, shown.high, "its high end");
}

static void stored(line *row, size_t offset, bool applies) {
    const be_field *field = be_case_table->fields;
    while (field->offset != offset) {
        field++;
    }
    if (be_field_is_text(field)) {
        text(row, field->name, be_field_text(field, row->record), field->help);
    } else {
        put_number(row, field->name, field->unit,
                   applies ? be_field_number(field, row->record) : NAN,
                   field->type != BE_FIELD_DOUBLE || strcmp(field->unit, "B") == 0, field->help);
    }
}

/* A column of /cases; the second leaves it empty where it does not apply. */
#define STORED(row, member) stored(row, offsetof(be_record, member), true)
#define STORED_IF(row, member, applies) stored(row, offsetof(be_record, member), applies)

static const char *say_why_no_speedup(be_arena *arena, const be_measured *entry) {
    if (be_bar_of(entry) != NULL) {
        return be_bar_of(entry)->meaning;
    }
    if (entry->marks[BE_MARK_TOO_UNCERTAIN]) {
        return be_join(arena, be_too_uncertain, ": ", be_marks[BE_MARK_TOO_UNCERTAIN].meaning);
    }
    const bool uncompared = be_has_value(entry->time) && entry->group->baseline == NULL;
    return uncompared ? be_say_why_no_baseline(arena, entry->group) : "";
}

static void fill_dimensions(line *row) {
    size_t dims[BE_MAX_DIMS] = {0};
    size_t known = 0;
    known = be_parse_shape(row->record->size, BE_MAX_DIMS, dims, &known) == BE_OK ? known : 0;
    for (size_t i = 0; i < BE_MAX_DIMS; i++) {
        count(row, be_arena_format(row->arena, "dim_%zu", i + 1), i < known ? (double)dims[i] : NAN,
              i == 0 ? "the first dimension of `size`, as a number" : "the next, if there is one");
    }
}

/* Users' scripts may count the columns, so new ones go at the end. */
static void fill(line *row, const char *sweep, const char *machine, const be_measured *entry) {
    be_arena *arena = row->arena;
    const be_record *record = row->record = entry->record;
    const bool timed = be_has_value(entry->time);
    const bool has_energy = timed && record->joules > 0;
    const size_t samples = entry->reading.samples;
    STORED(row, workload);
    STORED(row, size);
    STORED(row, variant);
    STORED(row, params);
    STORED(row, device);
    STORED(row, precision);
    STORED(row, cache);
    STORED(row, transfers);
    STORED(row, status);
    STORED(row, reason);
    count(row, "samples", samples > 0 ? (double)samples : NAN, "of the call, over all trials");
    number(row, "median_s", "s", entry->reading.time.value,
           "the time of one call; on the GPU, of the kernel alone");
    interval(row, "median_s", "s", "low_s", "high_s", entry->reading.time);
    number(row, "total_s", "s", entry->total.value, "wall time for copy in, call and copy out");
    number(row, "gflops", "GFLOP/s", be_estimate_rate(record->flops / 1e9, entry->time).value,
           "the workload's FLOPs over `median_s`");
    number(row, "gbytes_per_s", "GB/s", be_estimate_rate(record->bytes / 1e9, entry->time).value,
           "its least memory traffic over `median_s`");
    STORED(row, error);
    text(row, "baseline",
         be_is_known(entry->speedup) ? be_say_case(arena, entry->group->baseline) : "",
         "the case that the speedups are over");
    number(row, "speedup", "", entry->speedup.value, "the speedup without transfers");
    interval(row, "speedup", "", "speedup_low", "speedup_high", entry->speedup);
    number(row, "speedup_total", "", entry->speedup_total.value, "the speedup with transfers");
    interval(row, "speedup_total", "", "speedup_total_low", "speedup_total_high",
             entry->speedup_total);
    interval(row, "total_s", "s", "total_low_s", "total_high_s", entry->total);
    number(row, "copy_in_s", "s", entry->copy_in_s, "the copy in, within `total_s`");
    number(row, "copy_out_s", "s", entry->copy_out_s, "the copy out, within `total_s`");
    count(row, "payoff_calls", timed ? be_payoff_calls(entry) : NAN,
          "the fewest calls between one copy in and one copy out that beat the baseline");
    STORED_IF(row, trials, record->trials > 0);
    STORED_IF(row, batch, record->batch > 0);
    STORED_IF(row, threads, record->threads > 0);
    count(row, "best", timed ? (double)entry->best : NAN,
          "1 for its variant's fastest case at this size");
    STORED_IF(row, tuned, timed);
    number(row, "roofline_percent", "%", 100 * entry->roofline,
           "the least time that the measured ceilings allow, over `median_s`");
    text(row, "marks", be_say_marks(arena, entry), "the case's marks, separated by spaces");
    STORED_IF(row, floor_s, timed);
    STORED(row, clock_mhz);
    STORED(row, throttle);
    STORED_IF(row, joules, has_energy);
    number(row, "gflop_per_joule", "GFLOP/J",
           has_energy && record->flops > 0 ? record->flops / 1e9 / record->joules : NAN,
           "the workload's FLOPs over `joules`");
    STORED_IF(row, registers, record->registers > 0);
    STORED_IF(row, shared_bytes, record->registers > 0 || record->shared_bytes > 0);
    STORED(row, occupancy);
    STORED(row, part);
    text(row, "note", say_why_no_speedup(arena, entry), "why a timed case has no speedup");
    STORED(row, type);
    STORED(row, data);
    STORED(row, timing);
    STORED(row, tolerance);
    STORED_IF(row, threads_seen, record->threads_seen > 0);
    STORED(row, device_s);
    STORED_IF(row, launches, !isnan(record->device_s));
    STORED(row, item_name);
    number(row, "items_per_s", "1/s", be_estimate_rate(record->items, entry->time).value,
           "the workload's own rate, such as keys per second");
    STORED(row, setup_s);
    text(row, "sweep", sweep, "the sweep's name, or the file's if sweeps share a name");
    STORED(row, backend);
    number(row, "latency_s", "s", entry->latency.value,
           "on the GPU, one call and the wait for it, with the operands in place");
    interval(row, "latency_s", "s", "latency_low_s", "latency_high_s", entry->latency);
    number(row, "speedup_latency", "", entry->speedup_latency.value,
           "the speedup of one call and its wait; a baseline on the GPU waits too");
    interval(row, "speedup_latency", "", "speedup_latency_low", "speedup_latency_high",
             entry->speedup_latency);
    STORED(row, setup_upload_bytes);
    STORED(row, peak_host_bytes);
    STORED(row, peak_gpu_bytes);
    STORED(row, cpus_used);
    STORED(row, startup_s);
    STORED(row, traced_copy_in_s);
    STORED(row, traced_copy_out_s);
    STORED(row, timer_step_s);
    count(row, "setup_calls", entry->setup_calls,
          "the fewest calls that repay a set-up on which a lead rests");
    text(row, "setup_rival",
         entry->setup_rival != NULL ? be_say_case(arena, entry->setup_rival) : "",
         "the case that the lead is over");
    STORED(row, replaced_bytes);
    STORED(row, copy_bytes);
    text(row, "machine", machine, "what `run --machine` called it, or else its card and processor");
    text(row, "label", entry->label, "the sweep's `label` for the variant, or else its name");
    fill_dimensions(row);
    STORED(row, extent);
    number(row, "efficiency", "", entry->efficiency.value,
           "parallel efficiency, of a variant's fastest case on each number of threads that ran");
    interval(row, "efficiency", "", "efficiency_low", "efficiency_high", entry->efficiency);
    count(row, "efficiency_threads",
          entry->fewest_threads > 0 ? (double)entry->fewest_threads : NAN,
          "the fewest threads that were tried, whose efficiency is taken as 1");
}

be_csv_fields be_csv_columns(be_arena *arena) {
    const be_record record = be_record_empty();
    line row = {.arena = arena};
    fill(&row, "", "",
         &(be_measured){.record = &record,
                        .label = "",
                        .group = &(be_group){0},
                        .time = be_no_estimate(),
                        .speedup = be_no_estimate()});
    return row.fields;
}

static void write_fields(FILE *out, be_csv_fields fields, bool as_header) {
    for (size_t i = 0; i < fields.count; i++) {
        const be_csv_field *field = &fields.items[i];
        (field->is_text ? be_write_csv : be_write_plain)(out,
                                                         as_header ? field->name : field->value);
        putc(i + 1 < fields.count ? ',' : '\n', out);
    }
    free(fields.items);
}

void be_write_cases_csv(FILE *out, const be_files *files) {
    be_arena arena = {0};
    be_arena names = {0};
    const be_platforms platforms = be_platforms_of(&names, files->analyses, files->count);
    write_fields(out, be_csv_columns(&arena), true);
    for (size_t file = 0; file < files->count; file++) {
        for (size_t i = 0; i < files->analyses[file].count; i++) {
            const be_measured *entry = &files->analyses[file].entries[i];
            if (entry->left_out) {
                continue;
            }
            line row = {.arena = &arena};
            fill(&row, be_name_of_file(files, file),
                 be_platform_of(&platforms, entry->machine)->name, entry);
            write_fields(out, row.fields, false);
            be_arena_free(&arena);
        }
    }
    be_arena_free(&names);
    be_arena_free(&arena);
}
