/* The overview's tables of speedups, of times and of break-even sizes, and the order of them all.
 */
#include "report/views/overview_tables.h"

static bool is_column(const be_overview *overview, be_match which, be_topic topic) {
    return be_match_names[which].topic == topic && be_is_shown(overview, which);
}

static void add_speedups_of(be_overview_table *table, const be_overview_row *row, be_topic topic) {
    bool has_any = topic == BE_OF_DEVICES; /* the first table gives every row's size */
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        has_any |= is_column(table->overview, which, topic) && row->matches[which].first != NULL;
    }
    if (!has_any) {
        return;
    }
    be_start_workload(table, row);
    be_number_cell(&table->view, "size",
                   topic == BE_OF_DEVICES ? be_say_size(table->arena, row->group) : "");
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const be_match_result *match = &row->matches[which];
        const be_match_info *info = &be_match_names[which];
        if (!is_column(table->overview, which, topic)) {
            continue;
        }
        if (match->first != NULL && (match->is_repeat || match->first == match->second)) {
            be_number_cell(&table->view, info->column, match->is_repeat ? "plain is best" : "1x");
            be_interval_cell(&table->view, "");
        } else {
            be_ratio_cell(table, info->column, match->speedup,
                          match->first != NULL ? be_upload_flag(match->first, info->charge) : "");
        }
    }
    be_end_row(&table->view);
}

/* The most rows that any of its columns has. */
static size_t rows_of(const be_overview *overview, be_topic topic) {
    size_t most = 0;
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const size_t count = is_column(overview, which, topic) ? overview->overall[which].count : 0;
        most = count > most ? count : most;
    }
    return most;
}

static void add_summary(be_overview_table *table, be_topic topic, bool is_median) {
    const be_overview *overview = table->overview;
    be_start_summary(table, is_median ? "median" : "geometric mean");
    be_number_cell(&table->view, "size", "");
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const be_overall *all = &overview->overall[which];
        if (is_column(overview, which, topic)) {
            be_ratio_cell(table, be_match_names[which].column, is_median ? all->median : all->mean,
                          be_overview_flag(overview, which));
        }
    }
    be_end_row(&table->view);
}

static void add_speedups(const be_report *report, const be_overview *overview, be_topic topic,
                         const char *what) {
    be_arena *arena = report->arena;
    be_overview_table table = be_open_overview_table(
        report, overview,
        rows_of(overview, topic) > 0 ? be_arena_format(arena, "%s, with 95%% intervals:", what)
                                     : "The sizes:");
    for (size_t i = 0; i < overview->count; i++) {
        add_speedups_of(&table, &overview->rows[i], topic);
    }
    if (rows_of(overview, topic) > 1 && !overview->spans_machines) {
        add_summary(&table, topic, false);
        add_summary(&table, topic, true);
    }
    be_close_overview_table(&table, be_overview_note(arena, report->files, overview, topic));
}

static void put_side(be_overview_table *table, const be_measured *entry, bool on_gpu) {
    be_arena *arena = table->arena;
    be_view *view = &table->view;
    const bool is_there = entry != NULL;
    const bool is_program = table->overview->kind == BE_OF_PROGRAMS;
    const bool has_timer = is_there && be_has_own_timer(entry->record);
    be_name_cell(view, on_gpu ? "GPU code" : "best CPU code",
                 is_there ? be_say_variant(arena, entry) : "");
    if (!on_gpu) {
        be_number_cell(view, "threads",
                       is_there ? be_say_count(arena, be_threads_used(entry->record)) : "");
        be_number_cell(view, "CPUs used",
                       is_there ? be_say_number(arena, entry->record->cpus_used) : "");
    }
    const char *device = on_gpu ? "GPU" : "CPU";
    be_number_cell(view, be_join(arena, device, " ", is_program ? "timer" : "time"),
                   is_there && (has_timer || !is_program) ? be_say_seconds(arena, entry->time.value)
                                                          : "");
    be_number_cell(view, be_join(arena, device, " ", "process"),
                   is_there && is_program ? be_say_seconds(arena, entry->total.value) : "");
}

static void put_sides(be_overview_table *table, const be_overview_row *row, const be_measured *cpu,
                      const be_measured *gpu) {
    be_start_workload(table, row);
    put_side(table, cpu, false);
    put_side(table, gpu, true);
    be_end_row(&table->view);
}

static void add_times(const be_report *report, const be_overview *overview) {
    be_overview_table table = be_open_overview_table(
        report, overview,
        overview->kind == BE_OF_PROGRAMS
            ? "The fastest programs at those sizes by either clock, and their times:"
            : "The fastest code at those sizes, and the time of one call:");
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const be_measured *cpu = row->group->best_cpu;
        const be_match_result whole = row->matches[BE_GPU_BY_PROCESS];
        if (cpu != NULL || row->gpu != NULL) {
            put_sides(&table, row, cpu, row->gpu);
        }
        if (whole.first != NULL && (whole.first != row->gpu || whole.second != cpu)) {
            put_sides(&table, row, whole.second, whole.first);
        }
    }
    be_close_overview_table(&table, "");
}

/* A program without a timer has its process as its only time. */
static const char *say_crossing(be_arena *arena, const be_overview_row *row, be_charge charge) {
    const be_record *record = row->scope->record;
    if (be_is_program(record) && !be_has_own_timer(record)) {
        return charge == BE_WHOLE_PROCESS ? be_say_overview_crossing(arena, row, BE_KERNEL_ALONE)
                                          : "";
    }
    return be_say_overview_crossing(arena, row, charge);
}

static void add_crossings(const be_report *report, const be_overview *overview, const char *how,
                          const be_charge *charges, size_t count) {
    be_arena *arena = report->arena;
    be_overview_table table = be_open_overview_table(
        report, overview,
        be_arena_format(arena,
                        "The GPU's break-even against the best CPU code at each size%s:", how));
    const char **cells = be_arena_allocate(arena, count, sizeof *cells);
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        for (size_t i = 0; i < count; i++) {
            cells[i] = say_crossing(arena, row, charges[i]);
        }
        if (be_join_some(arena, "", (be_words){cells, count})[0] == '\0') {
            continue;
        }
        be_start_workload(&table, row);
        for (size_t i = 0; i < count; i++) {
            const bool is_timer = overview->kind == BE_OF_PROGRAMS && charges[i] == BE_KERNEL_ALONE;
            be_name_cell(&table.view,
                         is_timer ? "break-even, own timer"
                                  : be_break_even_title(arena, row->scope->record, charges[i]),
                         cells[i]);
        }
        be_end_row(&table.view);
    }
    be_close_overview_table(&table, be_has_copies(charges[0])
                                        ? ""
                                        : be_crossing_note(arena, overview->kind == BE_OF_CALLS));
}

static void add_overview(const be_report *report, const be_overview *overview) {
    static const be_charge on_device[] = {BE_ONE_CALL, BE_KERNEL_ALONE};
    static const be_charge copies[] = {BE_WITH_PINNED, BE_WITH_STAGED, BE_WITH_PAGEABLE};
    static const be_charge clocks[] = {BE_KERNEL_ALONE, BE_WHOLE_PROCESS};
    be_arena *arena = report->arena;
    const bool of_programs = overview->kind == BE_OF_PROGRAMS;
    add_speedups(report, overview, BE_OF_DEVICES,
                 of_programs ? "The speedups of whole programs"
                             : be_join(arena,
                                       overview->has_gpu ? "The GPU's speedups without copies"
                                                         : "Speedups on the CPU",
                                       ", ", be_say_overview_cache(overview, true)));
    be_add_warnings(report->document, "", be_overview_warnings(arena, report->files, overview));
    add_times(report, overview);
    be_add_splits(report, overview);
    be_add_tensor_cores(report, overview);
    add_speedups(report, overview, BE_OF_COPIES,
                 "The GPU's speedups over the best CPU code for one call and its copies");
    be_add_repaying_calls(report, overview);
    add_speedups(report, overview, BE_OF_OFFLOAD, "The speed of OpenMP offload over that of CUDA");
    if (of_programs) {
        add_crossings(report, overview, "", clocks, BE_COUNT(clocks));
    } else {
        add_crossings(report, overview, ", without copies", on_device, BE_COUNT(on_device));
        add_crossings(report, overview, ", for one call and its copies", copies, BE_COUNT(copies));
    }
}

void be_add_overview(const be_report *report) {
    bool is_there[BE_OVERVIEW_KINDS] = {false};
    for (size_t i = 0; i < report->files->count; i++) {
        is_there[be_overview_kind_of(&report->files->analyses[i])] = true;
    }
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        if (is_there[kind]) {
            const be_overview overview = be_overview_of_files(report->arena, report->files, kind);
            add_overview(report, &overview);
        }
    }
}
