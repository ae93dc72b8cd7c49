/* The calls that repay the copies: their table in the overview, and their words. */
#include <math.h>

#include "report/views/overview_tables.h"

const be_charge be_repaid_charges[BE_REPAID_CHARGES] = {BE_WITH_PINNED, BE_WITH_STAGED,
                                                        BE_WITH_PAGEABLE, BE_WHOLE_PROCESS};

const char *be_say_calls(be_arena *arena, double calls) {
    return isinf(calls) ? "never" : calls == 0 ? "0" : be_say_count(arena, calls);
}

const char *be_say_calls_interval(be_arena *arena, be_estimate calls) {
    return be_enclose(
        arena, "(",
        be_join(arena, be_say_calls(arena, calls.low), " to ", be_say_calls(arena, calls.high)),
        ")");
}

static bool has_calls(const be_overview_row *row) {
    bool any = false;
    for (size_t i = 0; i < BE_REPAID_CHARGES; i++) {
        any |= be_has_value(row->calls[be_repaid_charges[i]]);
    }
    return any;
}

const char *be_reuse_note(be_arena *arena, const be_overview *overview) {
    const bool of_programs = overview->kind == BE_OF_PROGRAMS;
    be_sentences lacking = {0};
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        be_add_once(&lacking, has_calls(row) ? "" : row->scope->record->workload);
    }
    const bool has_any = lacking.count < overview->count;
    const char *method =
        of_programs
            ? "A program's first call is its whole process, with the start of CUDA and whatever "
              "else its timer leaves out. Each further call adds what its timer reads."
            : "Calls are queued, and share one set-up, one copy in and one copy out.";
    const char *needs =
        of_programs ? "a CPU and a GPU program, with their own timers under `time`"
        : overview->overall[BE_TENSOR_OVER_BEST].count > 0
            ? "CPU code, and GPU code with `transfers` and without tensor cores"
            : "CPU code, and GPU code with `transfers` that it does not make itself";
    return BE_JOIN(arena, " ", has_any ? method : "",
                   has_any ? "Each side is the code that finishes that many calls first." : "",
                   be_enclose(arena, "To count the calls that repay the GPU, ",
                              be_say_list(arena, &lacking),
                              be_enclose(arena, " would need ", needs, ".")));
}

/* Of a row, or of all: the calls under each charge, and those without set-up if they differ. */
static void put_calls(be_overview_table *table, const be_estimate *calls,
                      const be_estimate *without_setup) {
    be_arena *arena = table->arena;
    const char *others = "";
    bool differ = false;
    for (size_t i = 0; i < BE_REPAID_CHARGES; i++) {
        const be_charge charge = be_repaid_charges[i];
        be_number_cell(&table->view,
                       charge == BE_WHOLE_PROCESS
                           ? "calls"
                           : be_join(arena, "calls", ", ", be_charge_transfers[charge]),
                       be_say_calls(arena, calls[charge].value));
        be_interval_cell(&table->view, be_say_calls_interval(arena, calls[charge]));
        if (be_has_value(without_setup[charge])) {
            others = be_join(arena, others, ", ", be_say_calls(arena, without_setup[charge].value));
            differ |= without_setup[charge].value != calls[charge].value;
        }
    }
    be_name_cell(&table->view, "without set-up, if different", differ ? others : "");
    be_end_row(&table->view);
}

static void add_summary(be_overview_table *table, bool is_most) {
    const be_overview *overview = table->overview;
    be_estimate calls[BE_CHARGE_COUNT];
    be_estimate without_setup[BE_CHARGE_COUNT];
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        const be_overall *with = &overview->calls[charge];
        const be_overall *without = &overview->calls_for_copies[charge];
        calls[charge] = is_most ? with->most : with->ones;
        without_setup[charge] = is_most ? without->most : without->ones;
    }
    be_start_summary(table, is_most ? "the most" : "how many need 1");
    put_calls(table, calls, without_setup);
}

void be_add_repaying_calls(const be_report *report, const be_overview *overview) {
    be_overview_table table = be_open_overview_table(
        report, overview,
        overview->kind == BE_OF_PROGRAMS
            ? "The calls in one process from which the GPU beats the CPU, with 95% intervals:"
            : "The calls for each copy in and out from which the GPU beats the CPU, with set-up "
              "counted, and with 95% intervals:");
    size_t rows = 0;
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        if (has_calls(row)) {
            be_start_workload(&table, row);
            put_calls(&table, row->calls, row->calls_for_copies);
            rows++;
        }
    }
    if (rows > 1 && !overview->spans_machines) {
        add_summary(&table, true);
        add_summary(&table, false);
    }
    if (overview->has_gpu && overview->count > 0) {
        be_add_text(report->document, BE_BLOCK_PARAGRAPH, be_reuse_note(report->arena, overview));
    }
}
