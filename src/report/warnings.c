/* Warnings about coverage, the environment and the baseline. */
#include "report/warnings.h"

#include <stdlib.h>
#include <string.h>

#include "report/cautions.h"
#include "report/scopes.h"
#include "report/words.h"
#include "support/text.h"

enum { MOST_SIZES_NAMED = 3 };

void be_warn_of_coverage(be_arena *arena, const be_results *results, be_sentences *sentences) {
    if (results->partial) {
        BE_PUSH(*sentences, "These results are partial: cases may be missing, or have fewer "
                            "trials than the sweep asks for.");
    }
    if (results->shards > 1) {
        BE_PUSH(*sentences, be_arena_format(arena,
                                            "This file is only shard %u/%u of its sweep; "
                                            "`breakeven merge` joins the shards.",
                                            results->shard, results->shards));
    }
}

void be_warn_of_environment(const be_analysis *analysis, be_sentences *sentences) {
    const be_facts *facts = &analysis->results->environment;
    be_sentences found = {0};
    for (size_t i = 0; i < facts->count; i++) {
        if (be_starts_with(facts->items[i].key, "warning.") && facts->items[i].value[0] != '\0') {
            BE_PUSH(found, facts->items[i].value);
        }
    }
    const size_t unique = be_sort_unique(found.items, found.count);
    for (size_t i = 0; i < found.count && i < unique; i++) {
        BE_PUSH(*sentences, found.items[i]);
    }
    free(found.items);
}

const char *be_say_why_no_baseline(be_arena *arena, const be_analysis *analysis,
                                   const be_group *group) {
    if (analysis->baseline[0] == '\0') {
        return "no CPU case in full precision has a time";
    }
    for (size_t i = 0; i < group->count; i++) {
        const be_record *record = group->entries[i]->record;
        if (strcmp(record->variant, analysis->baseline) == 0) {
            return be_arena_format(arena, "the baseline %s has no time (%s)", record->variant,
                                   be_outcome_name(group->entries[i]));
        }
    }
    return be_arena_format(arena, "the baseline %s was not run", analysis->baseline);
}

static bool lacks_baseline(const be_group *group) {
    for (size_t i = 0; group->baseline == NULL && i < group->count; i++) {
        if (be_has_value(group->entries[i]->time)) {
            return true;
        }
    }
    return false;
}

static void warn_of_scope(be_arena *arena, const be_analysis *analysis, const be_case_scope *scope,
                          be_sentences *sentences) {
    const be_group *first = NULL;
    const char *sizes = "";
    size_t count = 0;
    for (size_t i = 0; i < scope->group_count; i++) {
        const be_group *group = &scope->groups[i];
        if (lacks_baseline(group) && count++ < MOST_SIZES_NAMED) {
            first = first != NULL ? first : group;
            sizes = be_join(arena, sizes, ", ", group->record->size);
        }
    }
    if (first == NULL) {
        return;
    }
    if (count > MOST_SIZES_NAMED) {
        sizes = be_arena_format(arena, "%s and %zu more", sizes, count - MOST_SIZES_NAMED);
    }
    if (analysis->scope_count > 1) {
        sizes = be_arena_format(arena, "%s (%s)", sizes, be_say_scope(arena, analysis, scope));
    }
    BE_PUSH(*sentences, be_arena_format(arena, "There is no speedup at %s: %s%s.", sizes,
                                        count > 1 ? "at the first of these, " : "",
                                        be_say_why_no_baseline(arena, analysis, first)));
}

const char *be_say_if_lopsided(const be_analysis *analysis) {
    for (size_t i = 0; i < analysis->count; i++) {
        const be_measured *entry = &analysis->entries[i];
        if (be_has_value(entry->speedup_total) &&
            be_leaves_out_copies(entry->group->baseline->record)) {
            return "Speedups with transfers are over the GPU baseline without its own transfers.";
        }
    }
    return "";
}

const char be_own_copies_note[] =
    "Code marked own_copies makes its own copies to and from the GPU. All its times include "
    "them, even where the others' are of the kernel alone.";

void be_warn_of_own_copies(const be_analysis *analysis, be_sentences *sentences) {
    for (size_t i = 0; i < analysis->count; i++) {
        if (analysis->entries[i].marks[BE_MARK_OWN_COPIES]) {
            BE_PUSH(*sentences, be_own_copies_note);
            return;
        }
    }
}

void be_warn_of_baseline(be_arena *arena, const be_analysis *analysis, be_sentences *sentences) {
    const char *lopsided = be_say_if_lopsided(analysis);
    if (lopsided[0] != '\0') {
        BE_PUSH(*sentences, lopsided);
    }
    for (size_t i = 0; i < analysis->scope_count; i++) {
        warn_of_scope(arena, analysis, &analysis->scopes[i], sentences);
    }
}

be_sentences be_all_warnings(be_arena *arena, const be_analysis *analysis) {
    be_sentences sentences = {0};
    be_warn_of_coverage(arena, analysis->results, &sentences);
    be_warn_of_environment(analysis, &sentences);
    be_warn_of_cases(arena, analysis, &sentences);
    be_warn_of_baseline(arena, analysis, &sentences);
    be_warn_of_own_copies(analysis, &sentences);
    return sentences;
}

void be_add_warnings(be_document *document, const char *label, be_sentences *sentences) {
    for (size_t i = 0; i < sentences->count; i++) {
        be_add_text(document, BE_BLOCK_WARNING,
                    be_join(&document->arena, label, ": ", sentences->items[i]));
    }
    free(sentences->items);
    *sentences = (be_sentences){0};
}

static be_sentences warnings_of_file(be_arena *arena, const be_analysis *analysis,
                                     bool shows_own_copies) {
    be_sentences warnings = {0};
    be_warn_of_coverage(arena, analysis->results, &warnings);
    be_warn_of_environment(analysis, &warnings);
    be_warn_of_cases(arena, analysis, &warnings);
    if (shows_own_copies) {
        be_warn_of_own_copies(analysis, &warnings);
    }
    const size_t failed = be_count_failures(analysis);
    size_t timed = 0;
    for (size_t i = 0; i < analysis->count; i++) {
        timed += be_has_value(analysis->entries[i].time);
    }
    if (failed > 0) {
        BE_PUSH(warnings, be_enclose(arena, "", be_say_plural(arena, failed, "case"), " failed."));
    }
    if (timed == 0) {
        BE_PUSH(warnings, "No case has a time.");
    }
    return warnings;
}

be_sentences be_warnings_of_files(be_arena *arena, const be_files *files, bool shows_own_copies) {
    be_sentences sentences = {0};
    be_sentences owners = {0};
    for (size_t i = 0; i < files->count; i++) {
        const be_sentences own = warnings_of_file(arena, &files->analyses[i], shows_own_copies);
        for (size_t j = 0; j < own.count; j++) {
            size_t known = 0;
            while (known < owners.count && strcmp(sentences.items[known], own.items[j]) != 0) {
                known++;
            }
            if (known == owners.count) {
                BE_PUSH(sentences, own.items[j]);
                BE_PUSH(owners, "");
            }
            owners.items[known] =
                be_join(arena, owners.items[known], ", ", be_name_of_file(files, i));
        }
        free(own.items);
    }
    for (size_t i = 0; i < owners.count; i++) {
        sentences.items[i] = be_join(arena, owners.items[i], ": ", sentences.items[i]);
    }
    free(owners.items);
    return sentences;
}

void be_warn_of_files(be_document *document, const be_files *files) {
    be_sentences warnings = be_warnings_of_files(&document->arena, files, true);
    be_add_warnings(document, "", &warnings);
}
