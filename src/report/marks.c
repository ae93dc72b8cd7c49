/* Words the warnings about marked cases. */
#include "report/marks.h"

#include <string.h>

#include <math.h>

#include "analysis/order.h"

enum { MOST_COUNTS_NAMED = 3 };

const char be_total_flag_note[] = "A * marks a time with transfers, or a number made from one, "
                                  "that did not reach the precision asked for (imprecise_total).";

bool be_is_starred(const be_measured *entry, be_charge charge) {
    return be_has_copies(charge) && entry->marks[BE_MARK_IMPRECISE_TOTAL];
}

const char *be_upload_flag(const be_measured *entry, be_charge charge) {
    return be_has_copies(charge) && entry->marks[BE_MARK_SETUP_UPLOADS] ? "+" : "";
}

const char *be_total_flag(const be_measured *entry, be_charge charge) {
    const char *flag = be_upload_flag(entry, charge);
    return !be_is_starred(entry, charge) ? flag : flag[0] != '\0' ? "*+" : "*";
}

static int by_variant(const be_measured *a, const be_measured *b) {
    return strcmp(a->record->variant, b->record->variant);
}

static int by_threads(const be_measured *a, const be_measured *b) {
    return BE_FIRST_OF(by_variant(a, b), BE_ORDER(a->record->threads, b->record->threads));
}

static double tolerance_of(const be_measured *entry) {
    return entry->record->tolerance;
}

static const char *say_tolerance(be_arena *arena, const be_measured *worst) {
    return be_arena_format(arena, " (%g)", tolerance_of(worst));
}

static double error_of(const be_measured *entry) {
    return entry->record->error;
}

static const char *say_error(be_arena *arena, const be_measured *worst) {
    return be_arena_format(arena, " (%.1e at %s)", error_of(worst), worst->record->size);
}

static double upload_of(const be_measured *entry) {
    return entry->record->setup_upload_bytes;
}

static const char *say_upload(be_arena *arena, const be_measured *worst) {
    return isnan(upload_of(worst))
               ? " (perhaps: it was not traced)"
               : be_arena_format(arena, " (%s at %s)", be_say_amount(arena, upload_of(worst), "B"),
                                 worst->record->size);
}

static double roofline_of(const be_measured *entry) {
    return entry->roofline;
}

static const char *say_roofline(be_arena *arena, const be_measured *worst) {
    const char *share = be_say_percent(arena, roofline_of(worst));
    return share[0] != '\0'
               ? be_arena_format(arena, " (%s of its roofline at %s)", share, worst->record->size)
               : "";
}

/* The list of variants goes between `before` and `after`, each with a detail of its worst case. */
typedef struct {
    const char *before, *after;
    double (*badness)(const be_measured *entry); /* both may be NULL */
    const char *(*say_detail)(be_arena *arena, const be_measured *worst);
} caution;

static const caution cautions[BE_MARK_COUNT] = {
    [BE_MARK_WRONG_ELSEWHERE] = {"Times of ",
                                 " are left out where the same code, with the same "
                                 "parameters, is wrong in another case.",
                                 NULL, NULL},
    [BE_MARK_IMPOSSIBLE] = {"Impossible times of ",
                            " are left out: no hardware could move the data so fast, so the code "
                            "must be skipping work when it is called again.",
                            NULL, NULL},
    [BE_MARK_IMPLAUSIBLE] =
        {"The speed of ",
         " is implausible, so it is never the fastest code, a "
         "baseline or part of a claim. Either it skips work, or the workload "
         "counts more work than it needs, or the ceilings were measured too low.",
         roofline_of, say_roofline},
    [BE_MARK_SHARED_CARD] = {"The card was shared with another process while ",
                             " ran, so times marked shared_card may be too long.", NULL, NULL},
    [BE_MARK_DISTURBED] = {"Other work slowed the CPU while ",
                           " ran, so times marked disturbed may be too long.", NULL, NULL},
    [BE_MARK_TOO_UNCERTAIN] = {"Some speedups of ",
                               " are too uncertain to give: their intervals span a factor of 4 or "
                               "more. More trials or a quieter machine would narrow them.",
                               NULL, NULL},
    [BE_MARK_TOLERANCE] = {"The sweep's own tolerance, a share of the largest expected value, was "
                           "used to verify ",
                           ".", tolerance_of, say_tolerance},
    [BE_MARK_LARGE_ERROR] = {"The relative error of ",
                             " is large for the precision: under half of the digits are right.",
                             error_of, say_error},
    [BE_MARK_SETUP_UPLOADS] = {"The set-up of ",
                               " copies data to the GPU, which its numbers with transfers leave "
                               "out. Tables put a + after those.",
                               upload_of, say_upload},
};

/* Of one variant's entries; NULL if none has the mark. */
static const be_measured *worst_of(be_measured *const *entries, size_t count, be_mark mark) {
    double (*const badness)(const be_measured *) = cautions[mark].badness;
    const be_measured *worst = NULL;
    for (size_t i = 0; i < count; i++) {
        if (entries[i]->marks[mark] &&
            (worst == NULL || (badness != NULL && badness(entries[i]) > badness(worst)))) {
            worst = entries[i];
        }
    }
    return worst;
}

static const char *say_marked(be_arena *arena, be_measured *const *entries, size_t count,
                              be_mark mark) {
    const caution *kind = &cautions[mark];
    be_sentences variants = {0};
    for (size_t start = 0, length = 0; start < count; start += length) {
        length = be_run_length(entries + start, count - start, by_variant);
        const be_measured *worst = worst_of(entries + start, length, mark);
        if (worst != NULL) {
            const char *detail = kind->say_detail != NULL ? kind->say_detail(arena, worst) : "";
            BE_PUSH(variants, be_join(arena, worst->record->variant, "", detail));
        }
    }
    return be_enclose(arena, kind->before, be_say_list(arena, &variants), kind->after);
}

/* Of cases that were given one number: "1 to 16 threads where it was given 16"; or "" if all ran
 * on that number. */
static const char *say_threads_used(be_arena *arena, be_measured *const *entries, size_t count) {
    uint32_t fewest = UINT32_MAX;
    uint32_t most = 0;
    bool marked = false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t seen = entries[i]->record->threads_seen;
        if (seen > 0 && be_has_value(entries[i]->time)) {
            fewest = seen < fewest ? seen : fewest;
            most = seen > most ? seen : most;
            marked |= entries[i]->marks[BE_MARK_THREADS_SEEN];
        }
    }
    return marked
               ? be_arena_format(arena, "%s%s where it was given %u",
                                 fewest < most ? be_arena_format(arena, "%u to ", fewest) : "",
                                 be_say_plural(arena, most, "thread"), entries[0]->record->threads)
               : "";
}

/* Of one variant's entries, in order of their threads. */
static void warn_of_variants_threads(be_arena *arena, be_measured *const *entries, size_t count,
                                     be_sentences *sentences) {
    be_sentences uses = {0};
    for (size_t start = 0, length = 0; start < count; start += length) {
        length = be_run_length(entries + start, count - start, by_threads);
        const char *use = say_threads_used(arena, entries + start, length);
        if (use[0] != '\0') {
            BE_PUSH(uses, use);
        }
    }
    if (uses.count > MOST_COUNTS_NAMED) {
        uses.items[MOST_COUNTS_NAMED] = "other numbers, which the CSV's threads_seen gives";
        uses.count = MOST_COUNTS_NAMED + 1;
    }
    bool only_fewer = true;
    for (size_t i = 0; i < count; i++) {
        only_fewer &= entries[i]->record->threads_seen <= entries[i]->record->threads;
    }
    if (uses.count > 0) {
        BE_PUSH(
            *sentences,
            be_arena_format(arena, "The variant %s ran on %s.%s", entries[0]->record->variant,
                            be_say_list(arena, &uses),
                            only_fewer ? " That is usual for serial code and small sizes." : ""));
    }
}

void be_say_caution(be_arena *arena, const be_warning *warning, be_sentences *sentences) {
    be_measured **entries = warning->cases;
    const size_t count = warning->count;
    be_sort_entries(entries, count, by_threads);
    if (warning->mark == BE_MARK_THREADS_SEEN) {
        for (size_t start = 0, length = 0; start < count; start += length) {
            length = be_run_length(entries + start, count - start, by_variant);
            warn_of_variants_threads(arena, entries + start, length, sentences);
        }
    } else if (warning->mark == BE_MARK_OWN_COPIES) {
        BE_PUSH(*sentences,
                "Code marked own_copies makes its own copies to and from the GPU. All its times "
                "include them, even where the others' are of the kernel alone.");
    } else {
        BE_PUSH(*sentences, say_marked(arena, entries, count, warning->mark));
    }
}
