/* Lists a comparison's verdicts, and what differs between the two environments. */
#include "report/views/changes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/conditions.h"
#include "report/views/view.h"

/* Ceilings are measured, so they always differ a little. */
static const double CEILING_NOISE = 0.1;

static const char *say_outcome(be_arena *arena, const be_measured *entry) {
    return entry == NULL               ? ""
           : be_has_value(entry->time) ? be_say_seconds(arena, entry->time.value)
                                       : be_outcome_name(entry);
}

static const char *say_change(be_arena *arena, double ratio) {
    return isfinite(ratio) ? be_arena_format(arena, "%+.1f%%", 100 * (ratio - 1)) : "";
}

static const char *say_range(be_arena *arena, be_estimate ratio) {
    return be_has_value(ratio)
               ? be_join(arena, say_change(arena, ratio.low), " to ", say_change(arena, ratio.high))
               : "";
}

static const char *say_reason(const be_pair *pair, const be_measured *entry) {
    if (pair->slowed != NULL) {
        return pair->slowed->record->shared_card ? "the card was shared" : "the CPU was disturbed";
    }
    return be_why_untimed(entry);
}

static const char *say_params(be_arena *arena, const be_pair *pair, const be_record *record) {
    const bool at_max =
        pair->before != NULL && strcmp(pair->before->record->params, record->params) != 0;
    return at_max ? be_arena_format(arena, "%s (max; was %u)", record->params,
                                    pair->before->record->threads)
                  : record->params;
}

static const char *say_trials(be_arena *arena, size_t trials) {
    return trials > BE_MOST_TRIALS_ADVISED
               ? be_arena_format(arena, "over %d", BE_MOST_TRIALS_ADVISED)
               : be_say_count(arena, (double)trials);
}

static void add_verdicts(be_document *document, const be_comparison *comparison) {
    be_arena *arena = &document->arena;
    const be_analysis files[] = {*comparison->before, *comparison->after};
    be_view view = {.document = document};
    for (size_t i = 0; i < comparison->count; i++) {
        const be_pair *pair = &comparison->pairs[i];
        const be_measured *entry = pair->after != NULL ? pair->after : pair->before;
        const be_record *record = entry->record;
        /* What was skipped both times is no news: it is only counted. */
        if (pair->verdict == BE_VERDICT_UNTIMED && !be_is_faulty(entry)) {
            continue;
        }
        const be_contrast contrast = be_contrast_of(record, files, BE_COUNT(files));
        const bool plain = !contrast.workload && !contrast.cache;
        const bool typed = contrast.type || strcmp(record->type, "float") != 0;
        be_name_cell(&view, "verdict", be_verdict_names[pair->verdict]);
        be_name_cell(&view, "workload", plain ? "" : record->workload);
        be_name_cell(&view, "type", typed ? record->type : "");
        be_name_cell(&view, "data", record->data);
        be_number_cell(&view, "size", record->size);
        be_name_cell(&view, "variant", be_say_variant(arena, entry));
        be_name_cell(&view, "params", say_params(arena, pair, record));
        be_name_cell(&view, "cache", plain ? "" : record->cache);
        be_name_cell(&view, "transfers", record->transfers);
        be_number_cell(&view, "old", say_outcome(arena, pair->before));
        be_number_cell(&view, "new", say_outcome(arena, pair->after));
        be_number_cell(&view, "change in time",
                       be_is_too_uncertain(pair->ratio) ? be_too_uncertain
                                                        : say_change(arena, pair->ratio.value));
        be_number_cell(&view, "95% interval", say_range(arena, pair->ratio));
        be_number_cell(&view, "trials to decide", say_trials(arena, pair->trials_to_decide));
        be_prose_cell(&view, "reason", say_reason(pair, entry));
        be_end_row(&view);
    }
}

static bool differs(const char *key, const char *before, const char *after) {
    if (be_starts_with(key, "ceiling.") && before[0] != '\0' && after[0] != '\0') {
        return fabs(log(strtod(after, NULL) / strtod(before, NULL))) > log1p(CEILING_NOISE);
    }
    return strcmp(before, after) != 0;
}

static void add_changed_sources(be_document *document, const be_sources *before,
                                const be_sources *after) {
    for (size_t i = 0; i < before->count; i++) {
        for (size_t j = 0; j < after->count; j++) {
            if (strcmp(before->items[i].name, after->items[j].name) == 0 &&
                strcmp(before->items[i].text, after->items[j].text) != 0) {
                be_add_text(document, BE_BLOCK_ITEM,
                            be_arena_format(&document->arena, "%s: the source has changed",
                                            after->items[j].name));
            }
        }
    }
}

static void add_environment(be_document *document, const be_comparison *comparison) {
    const be_results *const files[] = {comparison->before->results, comparison->after->results};
    be_sentences keys = {0};
    for (size_t i = 0; i < BE_COUNT(files); i++) {
        for (size_t j = 0; j < files[i]->environment.count; j++) {
            BE_PUSH(keys, files[i]->environment.items[j].key);
        }
    }
    const size_t unique = be_sort_unique(keys.items, keys.count);
    be_add_text(document, BE_BLOCK_HEADING, "Differences in the environment");
    const size_t opened = document->blocks.count;
    for (size_t i = 0; i < keys.count && i < unique; i++) {
        const char *before = be_say_fact(&document->arena, comparison->before, keys.items[i]);
        const char *after = be_say_fact(&document->arena, comparison->after, keys.items[i]);
        if (differs(keys.items[i], before, after)) {
            be_add_text(document, BE_BLOCK_ITEM,
                        be_arena_format(&document->arena, "%s: was %s; is now %s", keys.items[i],
                                        before[0] != '\0' ? before : "absent",
                                        after[0] != '\0' ? after : "absent"));
        }
    }
    add_changed_sources(document, &files[0]->sources, &files[1]->sources);
    if (document->blocks.count == opened) {
        be_add_text(document, BE_BLOCK_PARAGRAPH, "None.");
    }
    free(keys.items);
}

static void add_warnings(be_document *document, const be_analysis *analysis, const char *which) {
    be_sentences warnings = be_say_warnings(&document->arena, analysis, (be_focus){0});
    if (be_is_marked(analysis, BE_MARK_ONE_TRIAL)) {
        BE_PUSH(warnings, "Some cases have one trial, so their intervals leave out the variation "
                          "between runs.");
    }
    be_add_warnings(document, which, warnings);
}

static void add_timing_warning(be_document *document, const be_comparison *comparison) {
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        const be_pair *pair = &comparison->pairs[i];
        if (be_is_known(pair->ratio)) {
            const char *was = pair->before->record->timing;
            const char *is = pair->after->record->timing;
            count += was[0] != '\0' && is[0] != '\0' && strcmp(was, is) != 0;
        }
    }
    if (count > 0) {
        be_add_text(document, BE_BLOCK_WARNING,
                    be_arena_format(
                        &document->arena,
                        "For %s, one file has CUDA events and the other the host's clock, which "
                        "includes launch latency.",
                        be_say_plural(&document->arena, count, "case")));
    }
}

static void add_conditions_warning(be_document *document, const be_comparison *comparison) {
    be_arena *arena = &document->arena;
    const be_conditions conditions =
        be_conditions_of(arena, &comparison->before->results->environment);
    be_sentences names = {0};
    for (size_t i = 0; i < conditions.count; i++) {
        const be_condition *condition = &conditions.items[i];
        if (condition->kind != BE_CONDITION_COMPILED &&
            be_condition_differs(condition, be_say_fact(arena, comparison->before, condition->key),
                                 be_say_fact(arena, comparison->after, condition->key))) {
            BE_PUSH(names, condition->name);
        }
    }
    if (names.count > 0) {
        be_add_text(document, BE_BLOCK_WARNING,
                    be_enclose(arena, "The two runs differ in ", be_say_list(arena, &names), "."));
    }
}

/* One case whose change lies at the threshold could ask for any number, so the advice is the number
 * that decides most of those that can be decided. */
static void add_advice(be_document *document, const be_comparison *comparison) {
    be_arena *arena = &document->arena;
    size_t *needs = be_arena_allocate(arena, comparison->count, sizeof *needs);
    size_t undecided = 0;
    size_t decidable = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        const size_t trials = comparison->pairs[i].trials_to_decide;
        undecided += trials > 0;
        if (trials > 0 && trials <= BE_MOST_TRIALS_ADVISED) {
            needs[decidable++] = trials;
        }
    }
    if (undecided == 0) {
        return;
    }
    const char *advice = be_arena_format(
        arena,
        "Even %d trials would decide none of the undecided cases. Use a larger --threshold, "
        "or a quieter machine.",
        BE_MOST_TRIALS_ADVISED);
    if (decidable > 0) {
        be_sort_sizes(needs, decidable);
        size_t decided = decidable - decidable / 4;
        while (decided < decidable && needs[decided] == needs[decided - 1]) {
            decided++;
        }
        advice = be_arena_format(
            arena,
            "About %zu trials in both runs (timing.trials) would decide %zu of %s, if the "
            "times and their spread stay as they are.",
            needs[decided - 1], decided,
            be_say_plural(arena, comparison->verdicts[BE_VERDICT_UNDECIDED], "undecided case"));
    }
    be_add_text(document, BE_BLOCK_PARAGRAPH, advice);
}

void be_build_changes(be_document *document, const be_comparison *comparison) {
    be_arena *arena = &document->arena;
    add_verdicts(document, comparison);
    add_environment(document, comparison);
    be_add_text(document, BE_BLOCK_HEADING, "Verdicts");
    const char *counts = "";
    for (size_t i = 0; i < BE_VERDICT_COUNT; i++) {
        if (comparison->verdicts[i] > 0 || (i >= BE_VERDICT_SLOWER && i <= BE_VERDICT_SAME)) {
            counts = be_join(
                arena, counts, ", ",
                be_arena_format(arena, "%zu %s", comparison->verdicts[i], be_verdict_names[i]));
        }
    }
    be_add_text(document, BE_BLOCK_PARAGRAPH,
                be_arena_format(arena, "%s at a threshold of %g%%: %s.",
                                be_say_plural(arena, comparison->count, "case"),
                                100 * comparison->threshold, counts));
    add_advice(document, comparison);
    add_conditions_warning(document, comparison);
    add_timing_warning(document, comparison);
    add_warnings(document, comparison->before, "old file");
    add_warnings(document, comparison->after, "new file");
}
