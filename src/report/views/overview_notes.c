/* The overview's notes and warnings. */
#include "report/views/overview.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/best_way.h"
#include "report/warnings.h"

const char *const be_overview_names[BE_OVERVIEW_KINDS] = {
    [BE_OF_CALLS] = "overview", [BE_OF_PROGRAMS] = "overview-programs"};

be_overview be_overview_of_files(be_arena *arena, const be_files *files, be_overview_kind kind) {
    return be_overview_of(arena, kind, files->analyses, files->count, files->plain);
}

const char *be_say_overview_input(be_arena *arena, const be_files *files,
                                  const be_overview_row *row) {
    return be_say_study_input(arena, files, row->scope->record);
}

const char *be_say_overview_row(be_arena *arena, const be_files *files,
                                const be_overview_row *row) {
    return be_join(arena, row->scope->record->workload, ", ",
                   be_say_overview_input(arena, files, row));
}

static const char *say_plain(be_arena *arena, const be_overview *overview) {
    const char **names = be_arena_allocate(arena, overview->count, sizeof *names);
    size_t count = 0;
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const be_measured *plain =
            row->matches[overview->has_gpu ? BE_GPU_OVER_PLAIN : BE_BEST_OVER_PLAIN].second;
        if (plain != NULL) {
            names[count++] = be_say_variant(arena, plain);
        }
    }
    return be_enclose(arena, "The plain loop is ",
                      be_join_words(arena, (be_words){names, be_sort_unique(names, count)}, " or "),
                      ".");
}

static const char *say_partial_means(be_arena *arena, const be_overview *overview) {
    be_sentences parts = {0};
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const size_t count = overview->covered[which];
        if (count > 0 && count < overview->count) {
            BE_PUSH(parts, be_arena_format(arena, "\"%s\" covers %zu", be_match_names[which].column,
                                           count));
        }
    }
    return be_enclose(arena,
                      be_arena_format(arena, "Of the %zu workloads, the mean ", overview->count),
                      be_say_list(arena, &parts), ".");
}

static const char *say_exceptions(be_arena *arena, const be_overview *overview) {
    be_sentences elsewhere = {0};
    be_sentences copying = {0};
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const be_group *named = row->group;
        bool copies_itself = false;
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            const be_measured *first = row->matches[which].first;
            copies_itself |= first != NULL && first->record->host_operands;
            if (first != NULL && first->group != row->group && first->group != named) {
                named = first->group;
                BE_PUSH(elsewhere,
                        be_join(arena, first->record->workload, " at ", be_say_size(arena, named)));
            }
        }
        if (copies_itself) {
            BE_PUSH(copying, row->scope->record->workload);
        }
    }
    return be_join(
        arena, be_enclose(arena, "Offload is compared for ", be_say_list(arena, &elsewhere), "."),
        " ",
        be_enclose(arena, "For ", be_say_list(arena, &copying),
                   ", some GPU times are of code that makes its own copies."));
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

static be_sentences notes_on_programs(const be_overview *overview) {
    const size_t *covered = overview->covered;
    be_sentences notes = {0};
    be_add_once(&notes, overview->has_gpu
                            ? "Each side is its fastest program."
                            : "No GPU program has a time. The baseline is the sweep's own, or else "
                              "serial, and the fastest other variant is set against it.");
    be_add_once(&notes,
                covered[BE_GPU_BY_TIMER] + covered[BE_OFFLOAD_BY_TIMER] + covered[BE_CPU_BY_TIMER] >
                        0
                    ? "A timer covers what its program chooses to time."
                    : "");
    be_add_once(&notes, overview->has_gpu ? "The whole process includes the start of CUDA." : "");
    be_add_once(&notes, covered[BE_OFFLOAD_BY_KERNELS] > 0
                            ? "Kernels are all those of one traced run, and so have no interval."
                            : "");
    return notes;
}

static be_sentences notes_on_calls(be_arena *arena, const be_overview *overview) {
    const size_t *covered = overview->covered;
    const bool has_copies = covered[BE_PINNED_OVER_BEST] + covered[BE_STAGED_OVER_BEST] +
                                covered[BE_PAGEABLE_OVER_BEST] >
                            0;
    be_sentences notes = {0};
    be_add_once(&notes, be_join(arena, "Each side is its fastest code in full precision.", " ",
                                say_plain(arena, overview)));
    be_add_once(&notes,
                !overview->has_gpu ? "No GPU code has a time."
                : has_copies
                    ? "Only the speedups with copies include one copy to the GPU and one back."
                    : "The speedups leave out the copies to and from the GPU.");
    be_add_once(&notes, covered[BE_STAGED_OVER_BEST] > 0
                            ? "Staged copies start from pageable memory, and go through pinned "
                              "buffers on several threads."
                            : "");
    be_add_once(&notes, covered[BE_OFFLOAD_OVER_CUDA] + covered[BE_PLAIN_OFFLOAD_OVER_CUDA] > 0
                            ? "Offload is set only against CUDA code of its own kind, and its "
                              "time includes its runtime's cost of a launch."
                            : "");
    return notes;
}

be_sentences be_overview_notes(be_arena *arena, const be_files *files,
                               const be_overview *overview) {
    be_sentences notes = overview->kind == BE_OF_PROGRAMS ? notes_on_programs(overview)
                                                          : notes_on_calls(arena, overview);
    be_add_once(&notes, say_exceptions(arena, overview));
    be_add_once(&notes, say_setups(arena, overview));
    be_add_once(&notes, be_say_overview_hardware(arena, files, overview));
    return notes;
}

static const char *say_files_passed_over(be_arena *arena, const be_files *files,
                                         const be_overview_row *row) {
    const char *workload = row->scope->record->workload;
    be_sentences others = {0};
    for (size_t i = 0; i < files->count; i++) {
        if (i != row->file && strcmp(be_workload_of(&files->analyses[i]), workload) == 0) {
            BE_PUSH(others, files->labels[i]);
        }
    }
    const char *start =
        be_arena_format(arena, "The overview takes %s from the file %s, and passes over ", workload,
                        files->labels[row->file]);
    return be_enclose(arena, start, be_say_list(arena, &others), ".");
}

static bool has_uncertain_speedup(const be_overview *overview) {
    bool any = false;
    for (size_t i = 0; i < overview->count; i++) {
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            any |= be_is_too_uncertain(overview->rows[i].matches[which].speedup);
        }
    }
    return any;
}

static void warn_of_overview(be_arena *arena, const be_files *files, const be_overview *overview,
                             be_sentences *warnings) {
    for (size_t i = 0; i < overview->count; i++) {
        be_add_once(warnings, say_files_passed_over(arena, files, &overview->rows[i]));
    }
    const be_words left_out = {overview->left_out, overview->left_out_count};
    be_add_once(warnings, be_enclose(arena, "Nothing can be compared for ",
                                     be_join_words(arena, left_out, ", "),
                                     ", which the overview leaves out."));
    be_add_once(warnings,
                overview->spans_machines
                    ? "The overview's rows are from different machines, so they have no mean."
                    : say_partial_means(arena, overview));
    be_add_once(warnings, has_uncertain_speedup(overview)
                              ? "Some of the overview's speedups are too uncertain to give: their "
                                "intervals span a factor of 4 or more."
                              : "");
}

void be_warn_of_overviews(be_arena *arena, const be_files *files, be_sentences *warnings) {
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_overview overview = be_overview_of_files(arena, files, kind);
        warn_of_overview(arena, files, &overview, warnings);
    }
}

/* How some code copies bears only on its own numbers. */
static bool bears_on_overview(const void *context, const be_measured *entry, be_mark mark) {
    const be_overview *overview = context;
    bool bears =
        mark != BE_MARK_OWN_COPIES && mark != BE_MARK_SETUP_UPLOADS && mark != BE_MARK_HIDDEN_COPY;
    for (size_t i = 0; !bears && i < overview->count; i++) {
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            bears |= overview->rows[i].matches[which].first == entry;
        }
    }
    return bears;
}

be_sentences be_overview_warnings(be_arena *arena, const be_files *files,
                                  const be_overview *overview) {
    be_sentences warnings = be_warnings_of_files(
        arena, files, (be_focus){.shows = bears_on_overview, .context = overview});
    warn_of_overview(arena, files, overview, &warnings);
    return warnings;
}

const char *be_say_overview_crossing(be_arena *arena, const be_overview_row *row,
                                     be_charge charge) {
    const be_series gpu = be_gpu_at_its_best(arena, row->scope);
    return be_say_bracket(arena, be_find_crossing_over("", &gpu, charge));
}
