/* The main finding of a study, in a few lines. */
#include "report/views/overview.h"
#include "report/views/view.h"

static const char *workload_at(const be_overview *overview, size_t row) {
    return overview->rows[row].scope->record->workload;
}

/* An interval that holds only the count itself would say nothing more. */
static const char *say_counted(be_arena *arena, be_estimate count) {
    return be_join(arena, be_say_calls(arena, count.value), " ",
                   count.low < count.high ? be_say_calls_interval(arena, count) : "");
}

static const char *say_repaying(be_arena *arena, const be_overview *overview, be_charge charge) {
    const be_overall *calls = &overview->calls[charge];
    if (calls->count < 2) {
        return be_enclose(arena,
                          "calls to repay them and set-up: ", say_counted(arena, calls->most), "");
    }
    return be_arena_format(
        arena, "one call repays them and set-up in %s of %zu; the most calls needed: %s, for %s",
        say_counted(arena, calls->ones), calls->count, say_counted(arena, calls->most),
        workload_at(overview, calls->most_row));
}

static const char *say_spread(be_arena *arena, const be_overview *overview, be_match which) {
    const be_overall *all = &overview->overall[which];
    if (be_match_names[which].topic == BE_OF_OFFLOAD) {
        return be_arena_format(arena, "the worst of %zu is %s, for %s", all->count,
                               be_say_speedup(arena, all->least),
                               workload_at(overview, all->least_row));
    }
    size_t wins = 0;
    for (size_t i = 0; i < overview->count; i++) {
        wins += be_contest_of(overview->rows[i].matches[which].speedup) == BE_WINS;
    }
    return be_arena_format(arena, "median %s; clearly faster in %zu of %zu",
                           be_say_speedup(arena, all->median), wins, all->count);
}

/* Of one workload there is no mean, and the row itself is the finding. */
static const char *say_match(be_arena *arena, const be_overview *overview, be_match which) {
    const be_match_info *info = &be_match_names[which];
    const be_overall *all = &overview->overall[which];
    const bool is_alone = all->count == 1 && overview->count > 1;
    const char *speedup = BE_JOIN(
        arena, "", be_say_speedup(arena, all->mean), be_overview_flag(overview, which),
        is_alone ? be_enclose(arena, ", for ", workload_at(overview, all->least_row), " alone")
                 : "");
    return be_join(arena, speedup, "; ",
                   info->topic == BE_OF_COPIES ? say_repaying(arena, overview, info->charge)
                   : all->count > 1            ? say_spread(arena, overview, which)
                                               : "");
}

static void add_reason(const be_report *report, const be_overview *overview) {
    be_arena *arena = report->arena;
    const size_t count = overview->ceilings.count;
    if (count > 0) {
        BE_SAY(report, BE_BLOCK_ITEM,
               "why: %s%s is %s from the machines' ceilings, times %s from how near each code "
               "comes to its own",
               count < overview->overall[BE_GPU_OVER_BEST].count
                   ? be_arena_format(arena, "for the %zu that a roofline describes, ", count)
                   : "",
               be_say_factor(arena, overview->split_speedup.mean),
               be_say_speedup(arena, overview->ceilings.mean),
               be_say_speedup(arena, overview->efficiency.mean));
    }
}

static void add_finding(const be_report *report, const be_overview *overview) {
    be_arena *arena = report->arena;
    const char *note = overview->has_gpu ? "" : "No GPU code has a time. ";
    if (overview->has_gpu && overview->kind == BE_OF_CALLS) {
        note = "Copies to and from the GPU count only where they are named. ";
    }
    const char *threads =
        be_enclose(arena, "The best CPU code had ", be_say_overview_threads(arena, overview), ". ");
    const char *cache = be_enclose(arena, " ", be_say_overview_cache(overview, false), "");
    if (overview->count > 1) {
        BE_SAY(report, BE_BLOCK_CAPTION,
               "%s%sGeometric means over %zu workloads%s, each at one size%s, "
               "and their 95%% intervals:",
               note, threads, overview->count,
               be_enclose(arena, " on ",
                          overview->platforms.count > 1 ? overview->rows->platform->name : "", ""),
               cache);
    } else {
        BE_SAY(report, BE_BLOCK_CAPTION,
               "%s%sThe speedups for %s at %s%s, and their 95%% intervals:", note, threads,
               be_say_overview_row(arena, report->files, overview, overview->rows),
               be_say_size(arena, overview->rows->group), cache);
    }
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        if (be_is_shown(overview, which) &&
            (!be_match_names[which].is_aside ||
             (which == BE_TENSOR_OVER_BEST && overview->overall[BE_GPU_OVER_BEST].count == 0))) {
            BE_SAY(report, BE_BLOCK_ITEM, "%s: %s", be_match_names[which].legend,
                   say_match(arena, overview, which));
        }
        if (which == BE_GPU_OVER_BEST) {
            add_reason(report, overview);
        } else if (which == BE_GPU_BY_PROCESS && overview->calls[BE_WHOLE_PROCESS].count > 0) {
            BE_SAY(report, BE_BLOCK_ITEM, "start-up and copies: %s",
                   say_repaying(arena, overview, BE_WHOLE_PROCESS));
        }
    }
    const char *sizes = be_say_offload_sizes(arena, overview);
    if (sizes[0] != '\0') {
        be_add_text(report->document, BE_BLOCK_PARAGRAPH, sizes);
    }
}

/* The warnings come first, so that a run's last lines are a finding. */
static void add_findings(const be_report *report, bool with_warnings) {
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_overview overview = be_overview_of_files(report->arena, report->files, kind);
        if (overview.count == 0 || overview.spans_machines) {
            continue;
        }
        if (with_warnings) {
            be_add_warnings(report->document, "",
                            be_overview_warnings(report->arena, report->files, &overview));
        }
        add_finding(report, &overview);
    }
}

void be_add_main_finding(const be_report *report) {
    add_findings(report, false);
}

void be_add_headline(const be_report *report) {
    add_findings(report, true);
}
