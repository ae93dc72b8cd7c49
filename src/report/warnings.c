/* Puts warnings into sentences. */
#include "report/warnings.h"

#include <stdlib.h>
#include <string.h>

#include "report/marks.h"

enum { MOST_SIZES_NAMED = 3 };

const char *be_say_why_no_baseline(be_arena *arena, const be_group *group) {
    const char *baseline = group->baseline_name;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        const be_record *record = entry->record;
        const bool is_named = strcmp(record->variant, baseline) == 0;
        if (entry->marks[BE_MARK_IMPLAUSIBLE] &&
            (is_named || (baseline[0] == '\0' && !be_on_gpu(record)))) {
            return be_arena_format(arena, "%s is too far above its roofline to be the baseline",
                                   record->variant);
        }
        if (is_named) {
            return be_arena_format(arena, "the baseline %s has no time (%s)", baseline,
                                   be_outcome_name(entry));
        }
    }
    return baseline[0] == '\0' ? "no CPU case in full precision has a time"
                               : be_arena_format(arena, "the baseline %s was not run", baseline);
}

static const char *say_no_baseline(be_arena *arena, const be_analysis *analysis,
                                   const be_warning *warning) {
    const be_entries cases = warning->cases;
    const char *sizes = "";
    for (size_t i = 0; i < cases.count && i < MOST_SIZES_NAMED; i++) {
        sizes = be_join(arena, sizes, ", ", cases.items[i]->record->size);
    }
    if (cases.count > MOST_SIZES_NAMED) {
        sizes = be_arena_format(arena, "%s and %zu more", sizes, cases.count - MOST_SIZES_NAMED);
    }
    const char *scope =
        analysis->scope_count > 1 ? be_say_scope(arena, analysis, warning->scope) : "";
    return be_arena_format(arena, "There is no speedup at %s%s: %s%s.", sizes,
                           be_enclose(arena, " (", scope, ")"),
                           cases.count > 1 ? "at the first of these, " : "",
                           be_say_why_no_baseline(arena, cases.items[0]->group));
}

static const char *say_held_back(be_arena *arena, const be_measured *rival) {
    return be_arena_format(arena,
                           "Up to size %s, the time of %s is mostly that of starting %s, so a win "
                           "over it there does not count towards break-even.",
                           be_say_size(arena, rival->group), rival->shown_name,
                           be_say_plural(arena, be_threads_used(rival->record), "thread"));
}

const char *be_say_warning_briefly(be_arena *arena, const be_analysis *analysis,
                                   const be_warning *warning) {
    switch (warning->kind) {
    case BE_WARNING_PARTIAL:
        return "These results are partial: cases may be missing, or have fewer trials than the "
               "sweep asks for.";
    case BE_WARNING_SHARD:
        return be_arena_format(
            arena,
            "This file is only shard %u/%u of its sweep; `breakeven merge` joins the shards.",
            analysis->results->shard, analysis->results->shards);
    case BE_WARNING_PICKED:
        return "Only some cases are shown. Baselines, the fastest code, break-even sizes and "
               "claims still rest on all.";
    case BE_WARNING_UNEVEN_CORES:
        return "This processor's cores differ in speed.";
    case BE_WARNING_NARROW_FFTW:
        return be_arena_format(arena,
                               "FFTW was built without AVX2 (its widest vectors: %s), which this "
                               "processor has, so speedups over it may be too high.",
                               warning->text);
    case BE_WARNING_NO_ENERGY:
        return be_arena_format(arena, "Energy is left out: %s%s", warning->text,
                               be_ends_with(warning->text, ".") ? "" : ".");
    case BE_WARNING_MARK:
        return be_say_mark_briefly(arena, warning);
    case BE_WARNING_HELD_BACK:
        return say_held_back(arena, warning->rival);
    case BE_WARNING_LOPSIDED:
        return "Speedups with transfers are over the GPU baseline without its own transfers.";
    case BE_WARNING_NO_BASELINE:
        return say_no_baseline(arena, analysis, warning);
    case BE_WARNING_FAILURES:
        return be_enclose(arena, "", be_say_plural(arena, warning->count, "case"), " failed.");
    case BE_WARNING_NO_TIME:
        return "No case has a time.";
    default:
        return warning->text;
    }
}

static const char *say_advice(be_warning_kind kind) {
    switch (kind) {
    case BE_WARNING_UNEVEN_CORES:
        return "The fastest are used first, so further threads gain less, and code that divides "
               "its work evenly waits for the slowest.";
    case BE_WARNING_NARROW_FFTW:
        return "Build it with --enable-avx2.";
    case BE_WARNING_HELD_BACK:
        return "Try it on one thread too.";
    default:
        return "";
    }
}

static bool is_of_cases(const be_warning *warning) {
    return warning->kind >= BE_WARNING_UNEVEN_CORES && warning->kind <= BE_WARNING_HELD_BACK &&
           warning->mark != BE_MARK_OWN_COPIES;
}

static be_sentences say_all(be_arena *arena, const be_analysis *analysis, be_focus focus,
                            bool only_of_cases) {
    const be_warnings warnings = be_warnings_of(arena, analysis, focus);
    be_sentences sentences = {0};
    for (size_t i = 0; i < warnings.count; i++) {
        const be_warning *warning = &warnings.items[i];
        if (only_of_cases && !is_of_cases(warning)) {
            continue;
        }
        if (warning->kind == BE_WARNING_MARK) {
            be_warn_of_mark(arena, warning, &sentences);
        } else {
            BE_PUSH(sentences, be_join(arena, be_say_warning_briefly(arena, analysis, warning), " ",
                                       say_advice(warning->kind)));
        }
    }
    free(warnings.items);
    return sentences;
}

be_sentences be_say_warnings(be_arena *arena, const be_analysis *analysis, be_focus focus) {
    return say_all(arena, analysis, focus, false);
}

be_sentences be_say_warnings_of_cases(be_arena *arena, const be_analysis *analysis) {
    return say_all(arena, analysis, (be_focus){0}, true);
}

void be_add_warnings(be_document *document, const char *label, be_sentences sentences) {
    for (size_t i = 0; i < sentences.count; i++) {
        be_add_text(document, BE_BLOCK_WARNING,
                    be_join(&document->arena, label, ": ", sentences.items[i]));
    }
    free(sentences.items);
}

be_sentences be_warnings_of_files(be_arena *arena, const be_files *files, be_focus focus) {
    be_sentences sentences = {0};
    BE_LIST(be_named_file) owners = {0};
    const be_named_file *named = be_name_files(arena, files);
    for (size_t i = 0; i < files->count; i++) {
        const be_sentences own = be_say_warnings(arena, &files->analyses[i], focus);
        for (size_t j = 0; j < own.count; j++) {
            size_t known = 0;
            while (known < owners.count && strcmp(sentences.items[known], own.items[j]) != 0) {
                known++;
            }
            if (known == owners.count) {
                BE_PUSH(sentences, own.items[j]);
                BE_PUSH(owners, BE_NO_FILES);
            }
            be_list_file(arena, &owners.items[known], named[i]);
        }
        free(own.items);
    }
    for (size_t i = 0; i < owners.count; i++) {
        sentences.items[i] =
            be_join(arena, be_say_file(arena, owners.items[i]), ": ", sentences.items[i]);
    }
    free(owners.items);
    return sentences;
}

void be_warn_of_files(be_document *document, const be_files *files) {
    be_add_warnings(document, "", be_warnings_of_files(&document->arena, files, (be_focus){0}));
}
