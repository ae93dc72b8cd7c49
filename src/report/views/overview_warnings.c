/* What a reader of the overview must beware of. */
#include <string.h>

#include "report/captions.h"
#include "report/views/overview.h"
#include "report/warnings.h"

static const char *say_partial_means(be_arena *arena, const be_overview *overview) {
    be_sentences parts = {0};
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const size_t count = overview->overall[which].count;
        if (!overview->spans_machines && count < overview->count && be_is_shown(overview, which) &&
            be_match_names[which].topic != BE_OF_TENSOR_CORES) {
            BE_PUSH(parts, be_arena_format(arena, "\"%s\" covers %zu", be_match_names[which].column,
                                           count));
        }
    }
    return be_enclose(arena,
                      be_arena_format(arena, "Of the %zu workloads, the mean ", overview->count),
                      be_say_list(arena, &parts), ".");
}

static bool is_from(const be_overview *overview, const be_machine *machine,
                    const be_overview_row *row) {
    return be_platform_of(&overview->platforms, machine) == row->platform;
}

/* Those of other machines share a sentence, as there may be a whole study of them. */
static void warn_of_files_passed_over(be_arena *arena, const be_files *files,
                                      const be_overview *overview, be_sentences *warnings) {
    const be_named_file *named = be_name_files(arena, files);
    be_named_file elsewhere = BE_NO_FILES;
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        const char *workload = row->scope->record->workload;
        be_sentences others = {0};
        for (size_t i = 0; i < files->count; i++) {
            const be_analysis *other = &files->analyses[i];
            if (i == row->file || strcmp(be_workload_of(other), workload) != 0 ||
                be_overview_kind_of(other) != overview->kind) {
                continue;
            }
            if (is_from(overview, other->machines.items, row)) {
                BE_PUSH(others, files->labels[i]);
            } else {
                be_list_file(arena, &elsewhere, named[i]);
            }
        }
        const char *start =
            be_arena_format(arena, "The overview takes %s from the file %s, and passes over ",
                            workload, files->labels[row->file]);
        be_add_once(warnings, be_enclose(arena, start, be_say_list(arena, &others), "."));
    }
    be_add_once(warnings, be_enclose(arena,
                                     "The overview takes each workload from the first machine that "
                                     "has a comparison, and passes over ",
                                     be_say_file(arena, elsewhere), "."));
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
    warn_of_files_passed_over(arena, files, overview, warnings);
    const be_words left_out = {overview->left_out, overview->left_out_count};
    be_add_once(warnings, be_enclose(arena, "Nothing can be compared for ",
                                     be_join_words(arena, left_out, ", "),
                                     ", which the overview leaves out."));
    be_add_once(warnings,
                overview->spans_machines
                    ? "The overview's rows are from different machines, so they have no mean."
                    : "");
    be_add_once(warnings, has_uncertain_speedup(overview)
                              ? "Some of the overview's speedups are too uncertain to give: their "
                                "intervals span a factor of 4 or more."
                              : "");
}

void be_warn_of_overviews(be_arena *arena, const be_files *files, be_sentences *warnings) {
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_overview overview = be_overview_of_files(arena, files, kind);
        warn_of_overview(arena, files, &overview, warnings);
        be_add_once(warnings, say_partial_means(arena, &overview));
    }
}

/* How some code copies bears only on its own numbers, and no mark on another machine's. */
static bool bears_on_overview(const void *context, const be_measured *entry, be_mark mark) {
    const be_overview *overview = context;
    const bool is_of_copies =
        mark == BE_MARK_OWN_COPIES || mark == BE_MARK_SETUP_UPLOADS || mark == BE_MARK_HIDDEN_COPY;
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        if (strcmp(row->scope->record->workload, entry->record->workload) == 0) {
            bool is_side = false;
            for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
                is_side |= row->matches[which].first == entry;
            }
            return is_of_copies ? is_side : is_from(overview, entry->machine, row);
        }
    }
    return !is_of_copies;
}

be_sentences be_overview_warnings(be_arena *arena, const be_files *files,
                                  const be_overview *overview) {
    be_sentences warnings = be_warnings_of_files(
        arena, files, (be_focus){.shows = bears_on_overview, .context = overview});
    warn_of_overview(arena, files, overview, &warnings);
    be_add_once(&warnings, say_partial_means(arena, overview));
    return warnings;
}

/* Unlike the tables, the figures have no break-even, and so only one size of each comparison. */
static bool bears_on_figures(const void *context, const be_measured *entry, be_mark mark) {
    const be_overview *overview = context;
    bool is_drawn = be_bar_of(entry) != NULL;
    for (const be_overview_row *row = overview->rows; row < overview->rows + overview->count;
         row++) {
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            const be_measured *first = row->matches[which].first;
            is_drawn |= entry->group == (first != NULL ? first->group : row->group);
        }
    }
    return is_drawn && bears_on_overview(context, entry, mark);
}

be_sentences be_overview_caption_warnings(be_arena *arena, const be_files *files,
                                          const be_overview *overview) {
    const be_focus focus = {.shows = bears_on_figures,
                            .context = overview,
                            .lacks_break_even = true,
                            .lacks_energy = true};
    be_sentences warnings = be_caption_warnings_of_files(arena, files, focus);
    warn_of_overview(arena, files, overview, &warnings);
    return warnings;
}
