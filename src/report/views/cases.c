/* The tables that list timed cases: all of them, the best of each, and what they cost. */
#include <math.h>
#include <string.h>

#include "analysis/scaling.h"
#include "report/views/methods.h"

static void name_case(be_arena *arena, be_view *view, const be_measured *entry,
                      const char *params_title) {
    be_number_cell(view, "size", entry->record->size);
    be_name_cell(view, "variant", be_say_variant(arena, entry));
    be_name_cell(view, params_title, entry->record->params);
}

static void put_speed(const be_report *report, be_view *view, const be_measured *entry,
                      bool with_reach) {
    be_arena *arena = report->arena;
    const double reach = with_reach ? be_estimate_reach(entry->time) : NAN;
    be_number_cell(view, "time", be_say_seconds(arena, entry->time.value));
    be_number_cell(view, "+/-", reach >= 10 ? ">999%" : be_say_percent(arena, reach));
    be_number_cell(view, report->scope->rate_unit,
                   be_say_number(arena, be_rate_of(report->scope, entry).value));
}

static void put_speedup(be_arena *arena, be_view *view, const be_measured *entry) {
    be_number_cell(view, "speedup", be_say_factor(arena, entry->speedup));
    be_number_cell(view, "95% interval",
                   entry != entry->group->baseline ? be_say_interval(arena, entry->speedup) : "");
}

static void all_columns(const be_report *report, be_view *view, const be_measured *entry) {
    be_arena *arena = report->arena;
    const double error = entry->record->error;
    const be_measured *baseline = entry->group->baseline;
    const char *flag = be_upload_flag(entry, BE_WITH_PINNED);
    name_case(arena, view, entry, "params");
    put_speed(report, view, entry, true);
    be_number_cell(view, "of roof", be_say_percent(arena, entry->roofline));
    be_number_cell(view, "error", isfinite(error) ? be_arena_format(arena, "%.1e", error) : "");
    be_name_cell(view, "baseline", baseline != NULL ? be_say_case(arena, baseline) : "");
    put_speedup(arena, view, entry);
    be_number_cell(view, "one call", be_say_seconds(arena, entry->latency.value));
    be_name_cell(view, "transfers", be_has_value(entry->total) ? entry->record->transfers : "");
    be_number_cell(view, "total",
                   be_enclose(arena, "", be_say_seconds(arena, entry->total.value), flag));
    be_number_cell(view, "total speedup",
                   be_enclose(arena, "", be_say_factor(arena, entry->speedup_total), flag));
    be_prose_cell(view, "marks", be_say_marks(arena, entry));
}

/* Cases that differ only in their transfers share a row. */
static const be_measured *fastest_twin(const be_measured *entry, be_charge charge) {
    return be_fastest_named(entry->group, entry->record->variant, entry->record->params, charge);
}

static bool speaks_for_twins(const be_measured *entry) {
    return fastest_twin(entry, BE_KERNEL_ALONE) == entry;
}

static void manuscript_columns(const be_report *report, be_view *view, const be_measured *entry) {
    be_arena *arena = report->arena;
    be_number_cell(view, "size", be_say_size(arena, entry->group));
    be_name_cell(view, "variant", be_say_variant(arena, entry));
    be_name_cell(view, "params", entry->swept ? entry->record->params : "");
    put_speed(report, view, entry, false);
    put_speedup(arena, view, entry);
    for (be_charge charge = BE_WITH_PINNED; charge < BE_CHARGE_COUNT; charge++) {
        const be_measured *twin = fastest_twin(entry, charge);
        be_number_cell(view, be_join(arena, "total", ", ", be_charge_transfers[charge]),
                       twin != NULL ? be_join(arena, be_say_seconds(arena, twin->total.value), "",
                                              be_total_flag(twin, charge))
                                    : "");
    }
}

static void explain_marks(const be_report *report, const bool *used) {
    for (be_mark mark = 0; mark < BE_MARK_COUNT; mark++) {
        if (used[mark]) {
            BE_SAY(report, BE_BLOCK_ITEM, "%s: %s.", be_marks[mark].name, be_marks[mark].meaning);
        }
    }
}

void be_add_cases(const be_report *report) {
    bool used[BE_MARK_COUNT] = {false};
    bool any_latency = false;
    for (size_t i = 0; i < report->scope->entries.count; i++) {
        const be_measured *entry = report->scope->entries.items[i];
        any_latency |= be_has_value(entry->latency);
        for (be_mark mark = 0; mark < BE_MARK_COUNT; mark++) {
            used[mark] |= entry->marks[mark];
        }
    }
    if (be_is_program(report->scope->record)) {
        if (be_list_programs(report) && !report->format->for_manuscript) {
            explain_marks(report, used);
        }
    } else if (report->format->for_manuscript) {
        if (be_list_cases(report, speaks_for_twins, manuscript_columns)) {
            BE_SAY(report, BE_BLOCK_PARAGRAPH,
                   "Speedups are over %s. Only a total includes the copies to and from the GPU.%s",
                   be_say_baseline(report->arena, report->analysis, report->scope),
                   used[BE_MARK_IMPRECISE_TOTAL]
                       ? be_enclose(report->arena, " ", be_total_flag_note, "")
                       : "");
        }
    } else if (be_list_cases(report, NULL, all_columns)) {
        BE_SAY(report, BE_BLOCK_ITEM,
               "time and speedup leave out transfers%s; total is copy in, call and copy out. "
               "+/- is half the width of the time's 95%% interval.%s",
               used[BE_MARK_OWN_COPIES] ? ", unless marked own_copies" : "",
               any_latency ? " One call includes its launch and the wait for it." : "");
        explain_marks(report, used);
    }
}

static bool is_best_of_several(const be_measured *entry) {
    return entry->best && entry->swept;
}

static void best_columns(const be_report *report, be_view *view, const be_measured *best) {
    be_arena *arena = report->arena;
    const be_point *point = be_point_at(be_series_of(report->scope, best), best->group);
    const be_measured *second = NULL;
    size_t tried = 0;
    for (size_t i = 0; i < point->count; i++) {
        const be_record *record = point->entries[i]->record;
        tried += strcmp(record->transfers, best->record->transfers) == 0;
        if (strcmp(record->params, best->record->params) != 0) {
            second = be_faster(second, point->entries[i], BE_KERNEL_ALONE);
        }
    }
    const be_estimate lead = be_speedup_over(second, best, BE_KERNEL_ALONE);
    const bool close = second != NULL && be_contest_of(lead) != BE_WINS;
    name_case(arena, view, best, "best params");
    put_speed(report, view, best, true);
    be_number_cell(view, "out of", be_say_count(arena, (double)tried));
    be_name_cell(view, "runner-up", second != NULL ? second->record->params : "");
    be_number_cell(view, "slower by",
                   be_is_too_uncertain(lead) ? be_too_uncertain
                                             : be_say_percent(arena, lead.value - 1));
    be_prose_cell(view, "note",
                  be_join(arena, close ? "lead within noise" : "", "; ",
                          best->record->tuned ? "finalist, measured afresh" : ""));
}

void be_add_best(const be_report *report) {
    be_list_cases(report, is_best_of_several, best_columns);
}

static bool has_efficiency(const be_measured *entry) {
    return entry->fewest_threads > 0;
}

static void thread_columns(const be_report *report, be_view *view, const be_measured *entry) {
    be_arena *arena = report->arena;
    const uint32_t threads = be_threads_used(entry->record);
    const uint32_t fewest = entry->fewest_threads;
    name_case(arena, view, entry, "params");
    be_number_cell(view, "threads that ran", be_say_count(arena, threads));
    be_number_cell(view, "time", be_say_seconds(arena, entry->time.value));
    be_number_cell(view, "speedup",
                   fewest == 1 ? be_say_factor(arena, be_thread_speedup(entry)) : "");
    be_number_cell(view, "efficiency", be_say_ratio(arena, entry->efficiency));
    be_number_cell(view, "95% interval",
                   threads > fewest ? be_say_interval(arena, entry->efficiency) : "");
    be_prose_cell(view, "note",
                  fewest > 1 ? be_arena_format(arena, "against %u threads", fewest) : "");
}

void be_add_threads(const be_report *report) {
    if (be_list_cases(report, has_efficiency, thread_columns)) {
        BE_SAY(
            report, BE_BLOCK_PARAGRAPH,
            "Efficiency is the speedup over the same variant on one thread, divided by the "
            "threads that ran. Where one was not tried, the fewest are taken as fully efficient.");
    }
}

static void setup_columns(const be_report *report, be_view *view, const be_measured *entry) {
    be_arena *arena = report->arena;
    const be_record *record = entry->record;
    const double bytes = record->setup_upload_bytes;
    name_case(arena, view, entry, "params");
    be_name_cell(view, "transfers", be_has_value(entry->total) ? record->transfers : "");
    be_number_cell(view, "set-up", be_say_seconds(arena, record->setup_s));
    be_number_cell(view, "one call", be_say_seconds(arena, entry->time.value));
    be_number_cell(view, "set-up in calls",
                   be_say_number(arena, record->setup_s / entry->time.value));
    be_number_cell(view, be_setup_calls_title, be_say_count(arena, entry->setup_calls));
    be_name_cell(view, "against",
                 entry->setup_rival != NULL ? be_say_case(arena, entry->setup_rival) : "");
    be_number_cell(view, "copy of the inputs", be_say_amount(arena, record->copy_bytes, "B"));
    be_number_cell(view, "copied to the GPU", bytes > 0 ? be_say_amount(arena, bytes, "B") : "");
}

void be_add_setup(const be_report *report) {
    if (be_list_cases(report, be_was_set_up, setup_columns)) {
        BE_SAY(report, BE_BLOCK_PARAGRAPH,
               "Work that a variant does once for its inputs, such as a plan or a change of "
               "format. No other time, speedup or break-even size includes it.");
    }
}

static bool has_hardware_news(const be_measured *entry) {
    return entry->record->joules > 0 || entry->record->registers > 0 ||
           entry->marks[BE_MARK_THROTTLED];
}

static void hardware_columns(const be_report *report, be_view *view, const be_measured *entry) {
    be_arena *arena = report->arena;
    const be_record *record = entry->record;
    const double joules = record->joules > 0 ? record->joules : NAN;
    const double gflop = record->flops > 0 ? record->flops / 1e9 : NAN;
    name_case(arena, view, entry, "params");
    be_name_cell(view, "transfers", record->transfers);
    be_number_cell(view, "lowest MHz", be_say_count(arena, record->clock_mhz));
    be_name_cell(view, "throttled by", record->throttle);
    be_number_cell(view, "joules per call", be_say_number(arena, joules));
    be_number_cell(view, "GFLOP/J", be_say_number(arena, gflop / joules));
    be_number_cell(view, "registers", be_say_count(arena, record->registers));
    be_number_cell(view, "shared bytes", be_say_count(arena, record->shared_bytes));
    be_number_cell(view, "occupancy", be_say_percent(arena, record->occupancy));
}

void be_add_hardware(const be_report *report) {
    be_list_cases(report, has_hardware_news, hardware_columns);
}
