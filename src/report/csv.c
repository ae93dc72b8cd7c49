/* The CSV report. One function names the columns and fills them, so that the two cannot part. */
#include "report/csv.h"

#include <math.h>

#include "report/escape.h"
#include "report/warnings.h"
#include "report/words.h"

typedef struct {
    FILE *out;
    bool header;
    size_t fields;
} line;

/* True if the value is to follow. */
static bool start_field(line *row, const char *name) {
    if (row->fields++ > 0) {
        putc(',', row->out);
    }
    if (row->header) {
        fputs(name, row->out);
    }
    return !row->header;
}

static void text(line *row, const char *name, const char *value) {
    if (start_field(row, name)) {
        be_write_csv(row->out, value);
    }
}

static void number(line *row, const char *name, double value) {
    if (start_field(row, name) && isfinite(value)) {
        fprintf(row->out, "%.9g", value);
    }
}

static void whole(line *row, const char *name, double value) {
    if (start_field(row, name) && isfinite(value)) {
        fprintf(row->out, "%.0f", value);
    }
}

/* One that is too uncertain has no interval here either; the note says why. */
static void interval(line *row, const char *low, const char *high, be_estimate estimate) {
    number(row, low, be_has_value(estimate) ? estimate.low : NAN);
    number(row, high, be_has_value(estimate) ? estimate.high : NAN);
}

static double unless_zero(double value) {
    return value > 0 ? value : NAN;
}

static void write_main_fields(line *row, be_arena *arena, const be_measured *entry) {
    const be_record *record = entry->record;
    const bool compared = be_is_known(entry->speedup);
    text(row, "workload", record->workload);
    text(row, "size", record->size);
    text(row, "variant", record->variant);
    text(row, "params", record->params);
    text(row, "device", record->device);
    text(row, "precision", record->precision);
    text(row, "cache", record->cache);
    text(row, "transfers", record->transfers);
    text(row, "status", be_case_status_names[record->status]);
    text(row, "reason", record->reason);
    whole(row, "samples", unless_zero((double)entry->reading.samples));
    number(row, "median_s", entry->reading.time.value);
    interval(row, "low_s", "high_s", entry->reading.time);
    number(row, "total_s", entry->total.value);
    number(row, "gflops", be_estimate_rate(record->flops / 1e9, entry->time).value);
    number(row, "gbytes_per_s", be_estimate_rate(record->bytes / 1e9, entry->time).value);
    number(row, "error", record->error);
    text(row, "baseline", compared ? be_say_case(arena, entry->group->baseline) : "");
    number(row, "speedup", entry->speedup.value);
    interval(row, "speedup_low", "speedup_high", entry->speedup);
    number(row, "speedup_total", entry->speedup_total.value);
}

static void write_further_fields(line *row, be_arena *arena, const be_measured *entry) {
    const be_record *record = entry->record;
    const bool timed = be_has_value(entry->time);
    const double joules = timed ? unless_zero(record->joules) : NAN;
    interval(row, "speedup_total_low", "speedup_total_high", entry->speedup_total);
    interval(row, "total_low_s", "total_high_s", entry->total);
    number(row, "copy_in_s", entry->copy_in_s);
    number(row, "copy_out_s", entry->copy_out_s);
    whole(row, "payoff_calls", timed ? be_payoff_calls(entry) : NAN);
    whole(row, "trials", unless_zero(record->trials));
    whole(row, "batch", unless_zero(record->batch));
    whole(row, "threads", unless_zero(record->threads));
    whole(row, "best", timed ? (double)entry->best : NAN);
    whole(row, "tuned", timed ? (double)record->tuned : NAN);
    number(row, "roofline_percent", 100 * entry->roofline);
    text(row, "marks", be_say_marks(arena, entry));
    number(row, "floor_s", timed ? record->floor_s : NAN);
    number(row, "clock_mhz", record->clock_mhz);
    text(row, "throttle", record->throttle);
    number(row, "joules", joules);
    number(row, "gflop_per_joule", unless_zero(record->flops) / 1e9 / joules);
    whole(row, "registers", unless_zero(record->registers));
    /* A kernel that is known to use none has 0, not nothing. */
    whole(row, "shared_bytes",
          record->registers > 0 ? record->shared_bytes : unless_zero(record->shared_bytes));
    number(row, "occupancy", record->occupancy);
    whole(row, "part", record->part);
}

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

static void write_line(line row, const char *sweep, const be_measured *entry) {
    be_arena arena = {0};
    write_main_fields(&row, &arena, entry);
    write_further_fields(&row, &arena, entry);
    text(&row, "note", say_why_no_speedup(&arena, entry));
    text(&row, "type", entry->record->type);
    text(&row, "data", entry->record->data);
    text(&row, "timing", entry->record->timing);
    number(&row, "tolerance", entry->record->tolerance);
    whole(&row, "threads_seen", unless_zero(entry->record->threads_seen));
    number(&row, "device_s", entry->record->device_s);
    whole(&row, "launches", isnan(entry->record->device_s) ? NAN : (double)entry->record->launches);
    text(&row, "item_name", entry->record->item_name);
    number(&row, "items_per_s", be_estimate_rate(entry->record->items, entry->time).value);
    number(&row, "setup_s", entry->record->setup_s);
    text(&row, "sweep", sweep);
    text(&row, "backend", entry->record->backend);
    number(&row, "latency_s", entry->latency.value);
    interval(&row, "latency_low_s", "latency_high_s", entry->latency);
    number(&row, "speedup_latency", entry->speedup_latency.value);
    interval(&row, "speedup_latency_low", "speedup_latency_high", entry->speedup_latency);
    whole(&row, "setup_upload_bytes", entry->record->setup_upload_bytes);
    putc('\n', row.out);
    be_arena_free(&arena);
}

void be_write_cases_csv(FILE *out, const be_files *files) {
    const be_record no_record = be_record_empty();
    const be_group no_group = {0};
    const be_measured nothing = {.record = &no_record,
                                 .group = &no_group,
                                 .time = be_no_estimate(),
                                 .speedup = be_no_estimate()};
    write_line((line){.out = out, .header = true}, "", &nothing);
    for (size_t file = 0; file < files->count; file++) {
        const be_analysis *analysis = &files->analyses[file];
        const char *sweep = be_name_of_file(files, file);
        for (size_t i = 0; i < analysis->count; i++) {
            write_line((line){.out = out}, sweep, &analysis->entries[i]);
        }
    }
}
