/* Matches the cases of two files and judges each pair. */
#include "analysis/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"
#include "support/text.h"

const char *const be_verdict_names[BE_VERDICT_COUNT] = {
    "now fails",   "slower", "faster",  "undecided",   "same",
    "now skipped", "now ok", "untimed", "only in old", "only in new"};

static int by_all_but_params(const be_record *a, const be_record *b) {
    return BE_FIRST_OF(be_scope_order(a, b), strcmp(a->size, b->size),
                       strcmp(a->variant, b->variant), strcmp(a->transfers, b->transfers),
                       strcmp(a->precision, b->precision));
}

static int by_identity(const be_measured *a, const be_measured *b) {
    return BE_FIRST_OF(by_all_but_params(a->record, b->record),
                       strcmp(a->record->params, b->record->params));
}

/* Where the number after "threads=" starts; NULL if there is none. */
static const char *thread_count_in(const char *params) {
    static const char key[] = "threads=";
    for (const char *word = params; *word != '\0'; word += strspn(word, " ")) {
        if (be_starts_with(word, key)) {
            return word + strlen(key);
        }
        word += strcspn(word, " ");
    }
    return NULL;
}

static bool has_max_threads(const be_measured *entry) {
    return thread_count_in(entry->record->params) != NULL &&
           entry->record->threads == be_machine_number(entry->machine, "cpu_threads");
}

/* The cases with `max` threads come last, and the number itself is passed over. */
static int by_identity_at_max(const be_measured *left, const be_measured *right) {
    if (!has_max_threads(left) || !has_max_threads(right)) {
        return BE_ORDER(has_max_threads(left), has_max_threads(right));
    }
    const char *a = left->record->params;
    const char *b = right->record->params;
    const size_t a_start = (size_t)(thread_count_in(a) - a);
    const size_t b_start = (size_t)(thread_count_in(b) - b);
    return BE_FIRST_OF(by_all_but_params(left->record, right->record), BE_ORDER(a_start, b_start),
                       strncmp(a, b, a_start),
                       strcmp(strchrnul(a + a_start, ' '), strchrnul(b + b_start, ' ')));
}

be_verdict be_verdict_of(be_estimate ratio, double threshold) {
    const double most = 1 + threshold;
    if (ratio.low > most) {
        return BE_VERDICT_SLOWER;
    }
    if (ratio.high < 1 / most) {
        return BE_VERDICT_FASTER;
    }
    return ratio.low >= 1 / most && ratio.high <= most ? BE_VERDICT_SAME : BE_VERDICT_UNDECIDED;
}

/* The interval must shrink until it no longer reaches the nearer end of "the same". */
static size_t trials_to_decide(const be_pair *pair, double threshold) {
    const be_phase_time sides[] = {pair->before->reading, pair->after->reading};
    return be_trials_to_narrow(sides, 1, fabs(fabs(log(pair->ratio.value)) - log1p(threshold)));
}

static be_pair judge(const be_measured *before, const be_measured *after, double threshold) {
    be_pair pair = {.before = before,
                    .after = after,
                    .ratio = be_estimate_ratio(after->time, before->time),
                    .verdict = BE_VERDICT_UNTIMED};
    if (be_has_value(pair.ratio)) {
        pair.slowed = be_was_slowed(after) ? after : be_was_slowed(before) ? before : NULL;
    } else if (be_has_value(before->time) && be_was_slowed_to_timeout(after)) {
        pair.slowed = after;
    }
    if (pair.slowed != NULL) {
        pair.verdict = BE_VERDICT_UNDECIDED;
    } else if (be_has_value(pair.ratio)) {
        pair.verdict = be_verdict_of(pair.ratio, threshold);
        if (pair.verdict == BE_VERDICT_UNDECIDED) {
            pair.trials_to_decide = trials_to_decide(&pair, threshold);
        }
    } else if (be_has_value(before->time)) {
        pair.verdict = be_is_faulty(after) ? BE_VERDICT_NOW_FAILS : BE_VERDICT_NOW_SKIPPED;
    } else if (be_has_value(after->time)) {
        pair.verdict = BE_VERDICT_NOW_OK;
    }
    pair.ratio = be_reportable(pair.ratio);
    return pair;
}

/* Which entries of each file are in some pair. */
typedef struct {
    bool *old, *new;
} pairing;

static void add_pair(be_comparison *comparison, be_pair pair) {
    comparison->pairs[comparison->count++] = pair;
    comparison->verdicts[pair.verdict]++;
}

/* Pairs the entries that `eligible` accepts and `order` ties, unless both have a partner already.
 */
static void match(be_arena *arena, be_comparison *comparison, pairing paired,
                  bool (*eligible)(const be_measured *), be_entry_order *order) {
    const be_analysis *before = comparison->before;
    const be_analysis *after = comparison->after;
    be_measured **olds = be_entries_of(arena, before).items;
    be_measured **news = be_entries_of(arena, after).items;
    be_sort_entries(olds, before->count, order);
    be_sort_entries(news, after->count, order);
    for (size_t i = 0, j = 0; i < before->count && j < after->count;) {
        const int side = order(olds[i], news[j]);
        bool *old_paired = &paired.old[olds[i] - before->entries];
        bool *new_paired = &paired.new[news[j] - after->entries];
        if (side == 0 && (eligible == NULL || eligible(olds[i])) && !(*old_paired && *new_paired)) {
            add_pair(comparison, judge(olds[i], news[j], comparison->threshold));
            *old_paired = *new_paired = true;
        }
        i += side <= 0;
        j += side >= 0;
    }
}

static void add_unpaired(be_comparison *comparison, pairing paired) {
    for (size_t i = 0; i < comparison->before->count; i++) {
        if (!paired.old[i]) {
            add_pair(comparison, (be_pair){.before = &comparison->before->entries[i],
                                           .ratio = be_no_estimate(),
                                           .verdict = BE_VERDICT_ONLY_OLD});
        }
    }
    for (size_t i = 0; i < comparison->after->count; i++) {
        if (!paired.new[i]) {
            add_pair(comparison, (be_pair){.after = &comparison->after->entries[i],
                                           .ratio = be_no_estimate(),
                                           .verdict = BE_VERDICT_ONLY_NEW});
        }
    }
}

static int by_verdict(const void *left, const void *right) {
    const be_pair *a = left;
    const be_pair *b = right;
    return BE_FIRST_OF(BE_ORDER(a->verdict, b->verdict),
                       BE_ORDER((uintptr_t)a->after, (uintptr_t)b->after),
                       BE_ORDER((uintptr_t)a->before, (uintptr_t)b->before));
}

be_comparison be_compare(be_arena *arena, const be_analysis *before, const be_analysis *after,
                         double threshold) {
    be_comparison comparison = {.before = before, .after = after, .threshold = threshold};
    comparison.pairs = be_arena_allocate(arena, before->count + after->count, sizeof(be_pair));
    const pairing paired = {be_arena_allocate(arena, before->count, sizeof(bool)),
                            be_arena_allocate(arena, after->count, sizeof(bool))};
    match(arena, &comparison, paired, NULL, by_identity);
    match(arena, &comparison, paired, has_max_threads, by_identity_at_max);
    add_unpaired(&comparison, paired);
    be_sort(comparison.pairs, comparison.count, sizeof(be_pair), by_verdict);
    return comparison;
}

be_status be_comparison_status(const be_comparison *comparison) {
    const size_t *verdicts = comparison->verdicts;
    if (verdicts[BE_VERDICT_SLOWER] + verdicts[BE_VERDICT_NOW_FAILS] > 0) {
        return be_fail(BE_WRONG, "regression: %zu slower, %zu now failing",
                       verdicts[BE_VERDICT_SLOWER], verdicts[BE_VERDICT_NOW_FAILS]);
    }
    if (verdicts[BE_VERDICT_FASTER] + verdicts[BE_VERDICT_UNDECIDED] + verdicts[BE_VERDICT_SAME] ==
        0) {
        return be_fail(BE_INVALID, "nothing to compare: no case has a time in both files");
    }
    return BE_OK;
}
