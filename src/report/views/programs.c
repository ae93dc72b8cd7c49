/* What the table of cases and the methods say of whole programs. */
#include <math.h>
#include <string.h>

#include "report/views/methods.h"

static void put_time(be_arena *arena, be_view *view, const char *title, be_estimate time,
                     const char *speedup_title, be_estimate speedup) {
    be_number_cell(view, title, be_say_seconds(arena, time.value));
    be_number_cell(view, be_join(arena, title, " ", "+/-"),
                   be_say_percent(arena, be_estimate_reach(time)));
    be_number_cell(view, speedup_title, be_say_factor(arena, speedup));
}

static void time_columns(const be_report *report, be_view *view, const be_measured *entry) {
    be_arena *arena = report->arena;
    const be_record *record = entry->record;
    const be_measured *baseline = entry->group->baseline;
    be_number_cell(view, "size", record->size);
    be_name_cell(view, "variant", be_say_variant(arena, entry));
    be_name_cell(view, "params", record->params);
    put_time(arena, view, be_has_own_timer(record) ? "timer" : "process", entry->time, "speedup",
             entry->speedup);
    be_number_cell(view, "95% interval",
                   entry != baseline ? be_say_interval(arena, entry->speedup) : "");
    if (be_has_own_timer(record)) {
        put_time(arena, view, "process", entry->total, "process speedup", entry->speedup_total);
    }
    if (!report->format->for_manuscript) {
        be_name_cell(view, "baseline", baseline != NULL ? be_say_case(arena, baseline) : "");
        be_number_cell(view, "CPUs used", be_arena_format(arena, "%.1f", record->cpus_used));
        be_number_cell(view, "memory", be_say_amount(arena, record->peak_host_bytes, "B"));
        be_prose_cell(view, "marks", be_say_marks(arena, entry));
    }
}

bool be_list_programs(const be_report *report) {
    if (!be_list_cases(report, NULL, time_columns)) {
        return false;
    }
    const bool has_timer = be_has_own_timer(report->scope->record);
    BE_SAY(report, report->format->for_manuscript ? BE_BLOCK_PARAGRAPH : BE_BLOCK_ITEM,
           "%sProcess is the wall time of the whole command. Speedups are over %s%s. +/- is half "
           "the width of a time's 95%% interval.",
           has_timer ? "Timer is what the program reports. " : "",
           be_say_baseline(report->arena, report->analysis, report->scope),
           has_timer ? " by its timer, and a process speedup is over that same case's process"
                     : "");
    return true;
}

static bool was_traced(const be_measured *entry) {
    return be_on_gpu(entry->record) && isfinite(entry->record->peak_gpu_bytes);
}

static void trace_columns(const be_report *report, be_view *view, const be_measured *entry) {
    be_arena *arena = report->arena;
    const be_record *record = entry->record;
    be_number_cell(view, "size", record->size);
    be_name_cell(view, "variant", be_say_case(arena, entry));
    be_number_cell(view, "start-up", be_say_seconds(arena, record->startup_s));
    be_number_cell(view, "copies in", be_say_seconds(arena, record->traced_copy_in_s));
    be_number_cell(view, "kernels", be_say_seconds(arena, record->device_s));
    be_number_cell(view, "launches", be_say_count(arena, record->launches));
    be_number_cell(view, "copies out", be_say_seconds(arena, record->traced_copy_out_s));
    be_number_cell(view, "GPU memory", be_say_amount(arena, record->peak_gpu_bytes, "B"));
}

void be_add_program_traces(const be_report *report) {
    if (be_list_cases(report, was_traced, trace_columns)) {
        BE_SAY(
            report, BE_BLOCK_PARAGRAPH,
            "One further run of each program, as the card timed it. Start-up lasts until its "
            "first work on the GPU, and includes that of CUDA and of the tracer. Kernels include "
            "fills and copies within the card.");
    }
}

static bool is_verified(const be_measured *entry) {
    return !entry->record->unverified;
}

/* Each fact is a hash, and then the line if there is one. */
static const char *say_builds(const be_report *report) {
    const be_facts *facts = &report->analysis->results->environment;
    be_sentences lines = {0};
    for (size_t i = 0; i < facts->count; i++) {
        const char *line = strchrnul(facts->items[i].value, ' ');
        if (be_starts_with(facts->items[i].key, "built.") && line[0] != '\0') {
            be_add_once(&lines, be_enclose(report->arena, "\"", line + 1, "\""));
        }
    }
    return be_enclose(report->arena, " The build lines were ", be_say_list(report->arena, &lines),
                      ".");
}

const char *be_say_programs(const be_report *report) {
    const be_results *results = report->analysis->results;
    return be_arena_format(
        report->arena,
        "Each variant was a whole program%s.%s%s After one untimed run, a case had %s%s, in each "
        "of "
        "which it was run again until its median was known to %g%% or a limit on time or runs was "
        "reached. %s",
        be_phrase(report, " (hash of the sources: ", "sources_hash", ")"), say_builds(report),
        be_say_variants(report, " The output of every run of ", is_verified, " was verified."),
        results->partial ? "up to " : "", be_say_plural(report->arena, results->trials, "trial"),
        100 * results->precision,
        be_has_own_timer(results->cases.items) ? "Times are by the programs' own timers, and times "
                                                 "of the whole process are wall times."
                                               : "Times are the wall times of the whole process.");
}
