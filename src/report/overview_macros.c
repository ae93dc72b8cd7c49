/* Names the overview's numbers. */
#include <math.h>

#include "report/macro_keys.h"
#include "report/views/overview.h"

static void define_calls(be_macro_place parent, const char *name, be_estimate calls) {
    be_arena *arena = parent.arena;
    be_define(parent, name, be_say_calls(arena, calls.value));
    be_define(parent, be_join(arena, name, "-", "low"), be_say_calls(arena, calls.low));
    be_define(parent, be_join(arena, name, "-", "high"), be_say_calls(arena, calls.high));
}

static void define_row(be_macro_place workload, const be_overview_row *row) {
    be_arena *arena = workload.arena;
    const be_split *split = &row->split;
    be_define(workload, "size", be_say_size(arena, row->group));
    be_define_time(workload, "cpu-time",
                   row->group->best_cpu != NULL ? row->group->best_cpu->time.value : NAN);
    be_define_time(workload, "gpu-time", row->gpu != NULL ? row->gpu->time.value : NAN);
    be_define(workload, "bound", be_say_bound(arena, split));
    be_define_estimate(workload, "ceiling-ratio", split->ceilings);
    be_define_estimate(workload, "efficiency-ratio", split->efficiency);
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        be_define_estimate(workload, be_match_names[which].key, row->matches[which].speedup);
        be_define_upload(workload, row->matches[which].first, be_match_names[which].charge);
    }
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        be_define(workload, be_macro_with_charge(arena, "break-even", charge),
                  be_say_overview_crossing(arena, row, charge));
        define_calls(workload, be_macro_with_charge(arena, "calls", charge), row->calls[charge]);
        define_calls(workload, be_macro_with_charge(arena, "calls-without-setup", charge),
                     row->calls_for_copies[charge]);
    }
}

static const char *workload_with(const be_overview *overview, be_estimate extreme, size_t row) {
    return be_is_known(extreme) ? overview->rows[row].scope->record->workload : "";
}

static void define_speedups(be_macro_place all, const be_overview *overview, const char *key,
                            const be_overall *overall) {
    be_arena *arena = all.arena;
    be_define_estimate(all, key, overall->mean);
    be_define(all, be_join(arena, key, "-", "workloads"),
              be_say_count(arena, (double)overall->count));
    be_define_estimate(all, be_join(arena, key, "-", "median"), overall->median);
    be_define_estimate(all, be_join(arena, key, "-", "worst"), overall->least);
    be_define(all, be_join(arena, key, "-", "worst-workload"),
              workload_with(overview, overall->least, overall->least_row));
}

static void define_repaying(be_macro_place all, const be_overview *overview, const char *key,
                            const be_overall *calls) {
    be_arena *arena = all.arena;
    be_define(all, be_join(arena, key, "-", "workloads"),
              be_say_count(arena, (double)calls->count));
    define_calls(all, be_join(arena, key, "-", "one"), calls->ones);
    define_calls(all, be_join(arena, key, "-", "median"),
                 (be_estimate){ceil(calls->median.value), ceil(calls->median.low),
                               ceil(calls->median.high)});
    define_calls(all, be_join(arena, key, "-", "most"), calls->most);
    be_define(all, be_join(arena, key, "-", "most-workload"),
              workload_with(overview, calls->most, calls->most_row));
}

void be_define_overview(be_macro_place all, const be_overview *overview) {
    be_arena *arena = all.arena;
    be_define(all, "workloads", be_say_count(arena, (double)overview->count));
    be_define(all, "threads", be_say_count(arena, overview->threads.most.value));
    be_define(all, "cores", be_say_count(arena, overview->cores.most.value));
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        define_speedups(all, overview, be_match_names[which].key, &overview->overall[which]);
    }
    be_define_estimate(all, "divided", overview->split_speedup.mean);
    be_define(all, "divided-workloads", be_say_count(arena, (double)overview->ceilings.count));
    be_define_estimate(all, "ceiling-ratio", overview->ceilings.mean);
    be_define_estimate(all, "efficiency-ratio", overview->efficiency.mean);
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        define_repaying(all, overview, be_macro_with_charge(arena, "calls", charge),
                        &overview->calls[charge]);
        define_repaying(all, overview, be_macro_with_charge(arena, "calls-without-setup", charge),
                        &overview->calls_for_copies[charge]);
    }
    for (size_t i = 0; i < overview->count; i++) {
        define_row(be_macro_below(all, overview->rows[i].scope->record->workload),
                   &overview->rows[i]);
    }
}
