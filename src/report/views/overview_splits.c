/* The overview's tables of where a speedup comes from: on ordinary units, and on tensor cores. */
#include "report/views/overview_tables.h"

static const char *const obstacles[BE_SPLIT_STATUS_COUNT] = {
    [BE_SPLIT_OWN_COPIES] = "the GPU code makes its own copies",
    [BE_SPLIT_NO_CEILING] = "no measured ceiling is known to bound the work",
    [BE_SPLIT_IN_CACHE] = "the operands fit a cache, which has no measured ceiling",
    [BE_SPLIT_ABOVE_CEILING] = "some code passes its ceiling",
    [BE_SPLIT_UNCOUNTED] =
        "the work is not in FLOPs, and neither side reaches half its memory's rate"};

const char *be_say_bound(be_arena *arena, const be_split *split) {
    const char *cpu = split->cpu.bound != split->gpu.bound ? be_bound_names[split->cpu.bound] : "";
    return split->status == BE_SPLIT_DONE
               ? be_join(arena, cpu, " / ", be_bound_names[split->gpu.bound])
               : "";
}

static const char *say_obstacles(be_arena *arena, const be_overview *overview,
                                 bool of_tensor_cores) {
    const char *all = "";
    for (be_split_status status = BE_SPLIT_DONE + 1; status < BE_SPLIT_STATUS_COUNT; status++) {
        be_sentences names = {0};
        for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
             row++) {
            if ((of_tensor_cores ? row->tensor_split : row->split).status == status) {
                BE_PUSH(names, row->scope->record->workload);
            }
        }
        all =
            be_join(arena, all, " ",
                    be_enclose(arena, "The speedup is not divided for ", be_say_list(arena, &names),
                               be_enclose(arena, ": ", obstacles[status], ".")));
    }
    return all;
}

static const char *say_legend(be_arena *arena, const be_overview *overview) {
    bool has_two = false;
    bool has_tensor = false;
    bool has_intervals = true;
    for (size_t i = 0; i < overview->count; i++) {
        const be_split *split = &overview->rows[i].split;
        has_two |= split->status == BE_SPLIT_DONE && split->cpu.bound != split->gpu.bound;
        has_tensor |= split->status == BE_SPLIT_DONE && split->gpu.bound == BE_BOUND_TENSOR_FP64;
        has_intervals &= split->status != BE_SPLIT_DONE || be_has_interval(split->ceilings);
    }
    return BE_JOIN(
        arena, " ",
        "A share is how much of its machine's highest measured ceiling a code reaches. The ceiling "
        "ratio is the speedup that equal shares would give, and the efficiency ratio is the GPU's "
        "share over the CPU's.",
        has_two ? "Of two bounds, the CPU's comes first." : "",
        has_intervals
            ? "The ceiling ratio's interval spans the measurements in these files."
            : "Without a second measurement of the ceilings, the intervals leave out their error.",
        has_tensor ? "Code in FP64 may use tensor cores without saying so, and is held to their "
                     "ceiling where it passes the other."
                   : "");
}

static void put_ratios(be_overview_table *table, be_estimate ceilings, be_estimate efficiency) {
    be_ratio_cell(table, "ceiling ratio", ceilings, "");
    be_ratio_cell(table, "efficiency ratio", efficiency, "");
}

/* `split` is NULL in a row that sums up. */
static void end_split(be_overview_table *table, const be_split *split) {
    be_arena *arena = table->arena;
    be_name_cell(&table->view, "bound by", split != NULL ? be_say_bound(arena, split) : "");
    be_number_cell(&table->view, "CPU share",
                   split != NULL ? be_say_percent(arena, split->cpu.share) : "");
    be_number_cell(&table->view, "GPU share",
                   split != NULL ? be_say_percent(arena, split->gpu.share) : "");
    be_end_row(&table->view);
}

void be_add_splits(const be_report *report, const be_overview *overview) {
    be_arena *arena = report->arena;
    be_overview_table table = be_open_overview_table(
        report, overview,
        "Each speedup over the best CPU code, as the ceiling ratio times the efficiency ratio:");
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        if (row->split.status == BE_SPLIT_DONE) {
            be_start_workload(&table, row);
            be_number_cell(&table.view, "speedup", be_say_factor(arena, row->split.speedup));
            put_ratios(&table, row->split.ceilings, row->split.efficiency);
            end_split(&table, &row->split);
        }
    }
    if (overview->ceilings.count > 1 && !overview->spans_machines) {
        be_start_summary(&table, "geometric mean");
        be_number_cell(&table.view, "speedup", be_say_factor(arena, overview->split_speedup.mean));
        put_ratios(&table, overview->ceilings.mean, overview->efficiency.mean);
        end_split(&table, NULL);
    }
    const char *note =
        be_join(arena, overview->ceilings.count > 0 ? say_legend(arena, overview) : "", " ",
                say_obstacles(arena, overview, false));
    if (note[0] != '\0') {
        be_add_text(report->document, BE_BLOCK_PARAGRAPH, note);
    }
}

void be_add_tensor_cores(const be_report *report, const be_overview *overview) {
    be_arena *arena = report->arena;
    be_overview_table table = be_open_overview_table(
        report, overview, "Tensor cores in full precision, which the other tables leave out:");
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const be_match_result *match = &row->matches[BE_TENSOR_OVER_BEST];
        if (match->first != NULL) {
            be_start_workload(&table, row);
            be_name_cell(&table.view, "GPU code", be_say_variant(arena, match->first));
            be_number_cell(&table.view, "GPU time",
                           be_say_seconds(arena, match->first->time.value));
            be_ratio_cell(&table, be_match_names[BE_TENSOR_OVER_BEST].column, match->speedup, "");
            put_ratios(&table, row->tensor_split.ceilings, row->tensor_split.efficiency);
            be_end_row(&table.view);
        }
    }
    be_close_overview_table(&table, say_obstacles(arena, overview, true));
}
