/* The overview's names and notes. */
#include "report/views/overview.h"

#include <string.h>

#include "analysis/best_way.h"
#include "report/marks.h"

const char *const be_overview_names[BE_OVERVIEW_KINDS] = {
    [BE_OF_CALLS] = "overview", [BE_OF_PROGRAMS] = "overview-programs"};

be_overview be_overview_of_files(be_arena *arena, const be_files *files, be_overview_kind kind) {
    return be_overview_of(arena, kind, files->analyses, files->count, files->plain);
}

const char *be_say_overview_input(be_arena *arena, const be_files *files,
                                  const be_overview *overview, const be_overview_row *row) {
    return be_join(arena, be_say_study_input(arena, files, row->scope->record), ", ",
                   overview->platforms.count > 1 ? row->platform->name : "");
}

const char *be_say_overview_row(be_arena *arena, const be_files *files, const be_overview *overview,
                                const be_overview_row *row) {
    return be_join(arena, row->scope->record->workload, ", ",
                   be_say_overview_input(arena, files, overview, row));
}

static const char *say_plain(be_arena *arena, const be_overview *overview) {
    const char **names = be_arena_allocate(arena, overview->count, sizeof *names);
    size_t count = 0;
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const be_measured *plain =
            row->matches[overview->has_gpu ? BE_GPU_OVER_PLAIN : BE_BEST_OVER_PLAIN].second;
        plain = plain != NULL ? plain : row->matches[BE_PLAIN_OVER_SERIAL].first;
        if (plain != NULL) {
            names[count++] = be_say_variant(arena, plain);
        }
    }
    return be_enclose(arena, "The plain loop is ",
                      be_join_words(arena, (be_words){names, be_sort_unique(names, count)}, " or "),
                      ".");
}

static const char *say_own_copies(be_arena *arena, const be_overview *overview, be_topic topic) {
    be_sentences copying = {0};
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            const be_measured *first = row->matches[which].first;
            if (be_match_names[which].topic == topic && first != NULL &&
                first->record->host_operands) {
                be_add_once(&copying, first->record->workload);
            }
        }
    }
    return be_enclose(arena, "For ", be_say_list(arena, &copying),
                      ", some GPU times are of code that makes its own copies.");
}

/* The sides of those that no table of times names. */
static const char *say_pairs(be_arena *arena, const be_overview *overview, be_topic topic) {
    be_sentences pairs = {0};
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const bool counts = be_match_names[which].topic == topic && be_is_shown(overview, which);
        for (size_t i = 0; counts && i < overview->count; i++) {
            const be_match_result *match = &overview->rows[i].matches[which];
            if (match->first != NULL) {
                be_add_once(&pairs, be_join(arena, be_say_variant(arena, match->first), " over ",
                                            be_say_variant(arena, match->second)));
            }
        }
    }
    return be_enclose(arena, "It compares ", be_say_list(arena, &pairs), ".");
}

const char *be_say_offload_sizes(be_arena *arena, const be_overview *overview) {
    be_sentences places = {0};
    for (size_t i = 0; i < overview->count; i++) {
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            const be_measured *first = overview->rows[i].matches[which].first;
            if (be_match_names[which].topic == BE_OF_OFFLOAD && first != NULL &&
                first->group != overview->rows[i].group) {
                be_add_once(&places, be_join(arena, first->record->workload, " at ",
                                             be_say_size(arena, first->group)));
            }
        }
    }
    return be_enclose(arena, "Offload is compared for ", be_say_list(arena, &places), ".");
}

/* For each row's main comparison. */
static const char *say_setups(be_arena *arena, const be_overview *overview) {
    be_sentences leads = {0};
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const be_match_result *match =
            &row->matches[overview->has_gpu ? BE_GPU_OVER_BEST : BE_BEST_OVER_PLAIN];
        be_add_once(&leads,
                    be_enclose(arena, "",
                               be_say_count(arena, be_setup_calls(match->first, match->second)),
                               be_enclose(arena, " calls for ", row->scope->record->workload, "")));
    }
    return be_enclose(arena,
                      overview->has_gpu ? "Against the best CPU code, set-up is repaid after "
                                        : "Against the plain loop, set-up is repaid after ",
                      be_say_list(arena, &leads), ".");
}

/* Of the files that the rows are from, which are in order. */
const char *be_say_overview_hardware(be_arena *arena, const be_files *files,
                                     const be_overview *overview) {
    be_analysis *used = be_arena_allocate(arena, overview->count, sizeof *used);
    for (size_t i = 0; i < overview->count; i++) {
        used[i] = files->analyses[overview->rows[i].file];
    }
    return be_enclose(arena, "Measured on ", be_say_all_hardware(arena, used, overview->count),
                      ".");
}

const char *be_say_overview_cache(const be_overview *overview, bool says_cold) {
    size_t cold = 0;
    for (size_t i = 0; i < overview->count; i++) {
        cold += strcmp(overview->rows[i].scope->record->cache, "cold") == 0;
    }
    const size_t beside =
        overview->overall[BE_COLD_OVER_BEST].count + overview->overall[BE_COLD_OVER_SERIAL].count;
    return overview->kind == BE_OF_PROGRAMS ? ""
           : cold == overview->count        ? "with a cold cache"
           : says_cold && cold + beside > 0 ? "with a warm cache unless it says cold"
           : cold > 0                       ? "with a warm or a cold cache"
                                            : "with a warm cache";
}

static const char *say_range(be_arena *arena, const be_overall *all, const char *noun) {
    if (!be_has_value(all->most)) {
        return "";
    }
    return be_join(arena,
                   all->least.value < all->most.value ? be_say_count(arena, all->least.value) : "",
                   " to ", be_say_plural(arena, (size_t)all->most.value, noun));
}

const char *be_say_overview_threads(be_arena *arena, const be_overview *overview) {
    const bool knows_cores = overview->cores.count == overview->threads.count;
    return be_join(arena, say_range(arena, &overview->threads, "thread"), " on ",
                   knows_cores ? say_range(arena, &overview->cores, "core") : "");
}

const char *be_overview_flag(const be_overview *overview, be_match which) {
    const char *flag = "";
    for (size_t i = 0; i < overview->count && flag[0] == '\0'; i++) {
        const be_measured *first = overview->rows[i].matches[which].first;
        flag = first != NULL ? be_upload_flag(first, be_match_names[which].charge) : "";
    }
    return flag;
}

static const char *if_shown(const be_overview *overview, be_match which, const char *sentence) {
    return be_is_shown(overview, which) ? sentence : "";
}

static const char *note_on_programs(be_arena *arena, const be_overview *overview) {
    static const char timers[] = "A timer covers what its program chooses to time.";
    if (!overview->has_gpu) {
        return BE_JOIN(arena, " ",
                       "No GPU program has a time. The baseline is the sweep's own, or else "
                       "serial, and the fastest other variant is set against it.",
                       say_pairs(arena, overview, BE_OF_DEVICES),
                       if_shown(overview, BE_CPU_BY_TIMER, timers));
    }
    return BE_JOIN(arena, " ", "Each side is its fastest program by that clock.",
                   if_shown(overview, BE_GPU_BY_TIMER, timers),
                   "The whole process includes the start of CUDA. Programs count no FLOPs or "
                   "bytes, so their speedups cannot be set against the machines' ceilings.");
}

static const char *note_on_calls(be_arena *arena, const be_overview *overview) {
    const be_match plain = overview->has_gpu ? BE_GPU_OVER_PLAIN : BE_PLAIN_OVER_SERIAL;
    return BE_JOIN(arena, " ",
                   overview->overall[BE_TENSOR_OVER_BEST].count > 0
                       ? "Each side is its fastest code in full precision, without tensor cores."
                       : "Each side is its fastest code in full precision.",
                   say_plain(arena, overview),
                   overview->overall[plain].count > 0 && !be_is_shown(overview, plain)
                       ? "It is also the best CPU code."
                       : "",
                   overview->has_gpu ? "" : "No GPU code has a time.",
                   say_own_copies(arena, overview, BE_OF_DEVICES), say_setups(arena, overview));
}

const char *be_overview_note(be_arena *arena, const be_files *files, const be_overview *overview,
                             be_topic topic) {
    const bool of_programs = overview->kind == BE_OF_PROGRAMS;
    switch (topic) {
    case BE_OF_COPIES:
        return BE_JOIN(arena, " ", "Each includes one copy to the GPU and one back, but no set-up.",
                       if_shown(overview, BE_STAGED_OVER_BEST,
                                "Staged copies start from pageable memory, and go through pinned "
                                "buffers on several threads."),
                       say_own_copies(arena, overview, topic));
    case BE_OF_OFFLOAD:
        return BE_JOIN(
            arena, " ",
            of_programs ? ""
                        : "Offload is set only against CUDA code of its own kind, and its time "
                          "includes its runtime's cost of a launch.",
            if_shown(overview, BE_OFFLOAD_BY_KERNELS,
                     "Kernels are all those of one traced run, and so have no interval."),
            say_pairs(arena, overview, topic), be_say_offload_sizes(arena, overview));
    default:
        return BE_JOIN(arena, " ",
                       (of_programs ? note_on_programs : note_on_calls)(arena, overview),
                       be_enclose(arena, "The best CPU code had ",
                                  be_say_overview_threads(arena, overview), "."),
                       be_say_overview_hardware(arena, files, overview));
    }
}

const char *be_say_overview_crossing(be_arena *arena, const be_overview_row *row,
                                     be_charge charge) {
    const be_series gpu = be_gpu_without_tensor_cores(arena, row->scope);
    return be_say_bracket(arena, be_find_crossing_over("", &gpu, charge));
}
