/* Words the marks. */
#include "report/marks.h"

#include <math.h>

#include "analysis/order.h"

enum { MOST_COUNTS_NAMED = 3 };

const char be_total_flag_note[] = "A * marks a time with transfers, or a number made from one, "
                                  "that did not reach the precision asked for (imprecise_total).";

const char be_setup_calls_title[] = "calls to repay set-up";

const char *be_say_marks(be_arena *arena, const be_measured *entry) {
    const char *marks = "";
    for (size_t i = 0; i < BE_MARK_COUNT; i++) {
        marks = be_join(arena, marks, " ", entry->marks[i] ? be_marks[i].name : "");
    }
    return marks;
}

bool be_is_starred(const be_measured *entry, be_charge charge) {
    return be_has_copies(charge) && charge != BE_WHOLE_PROCESS &&
           entry->marks[BE_MARK_IMPRECISE_TOTAL];
}

const char *be_upload_flag(const be_measured *entry, be_charge charge) {
    return be_has_copies(charge) && be_leaves_out_upload(entry) ? "+" : "";
}

const char *be_total_flag(const be_measured *entry, be_charge charge) {
    const char *flag = be_upload_flag(entry, charge);
    return !be_is_starred(entry, charge) ? flag : flag[0] != '\0' ? "*+" : "*";
}

static int by_threads(const be_measured *a, const be_measured *b) {
    return BE_ORDER(a->record->threads, b->record->threads);
}

/* For most marks it is 0, as one case is no worse than another. */
static double badness_of(const be_measured *entry, be_mark mark) {
    const double badness[BE_MARK_COUNT] = {[BE_MARK_IMPLAUSIBLE] = entry->roofline,
                                           [BE_MARK_TOLERANCE] = entry->record->tolerance,
                                           [BE_MARK_LARGE_ERROR] = entry->record->error,
                                           [BE_MARK_SETUP_UPLOADS] =
                                               entry->record->setup_upload_bytes,
                                           [BE_MARK_RESTS_ON_SETUP] = entry->setup_calls};
    return badness[mark];
}

static const char *say_badness(be_arena *arena, const be_measured *worst, be_mark mark) {
    const double value = badness_of(worst, mark);
    const char *size = worst->record->size;
    switch (mark) {
    case BE_MARK_IMPLAUSIBLE:
        return isfinite(value) ? be_arena_format(arena, " (%s of its roofline at %s)",
                                                 be_say_percent(arena, value), size)
                               : "";
    case BE_MARK_TOLERANCE:
        return be_arena_format(arena, " (%g)", value);
    case BE_MARK_LARGE_ERROR:
        return be_arena_format(arena, " (%.1e at %s)", value, size);
    case BE_MARK_SETUP_UPLOADS:
        return isnan(value)
                   ? " (perhaps: it was not traced)"
                   : be_arena_format(arena, " (%s at %s)", be_say_amount(arena, value, "B"), size);
    case BE_MARK_RESTS_ON_SETUP:
        return be_arena_format(arena, " (%s calls, against %s at %s)", be_say_count(arena, value),
                               worst->setup_rival->shown_name, size);
    default:
        return "";
    }
}

/* The list of variants goes between the first two, and a caption leaves out the rest. */
static const struct {
    const char *before, *after, *rest;
} wording[BE_MARK_COUNT] = {
    [BE_MARK_WRONG_ELSEWHERE] =
        {"Times of ",
         " are left out where the same code, with the same parameters, is wrong in another case",
         ""},
    [BE_MARK_IMPOSSIBLE] = {"Impossible times of ", " are left out",
                            ": no hardware could move the data so fast, so the code must be "
                            "skipping work when it is called again"},
    [BE_MARK_IMPLAUSIBLE] =
        {"The speed of ", " is implausible",
         ", so it is never the fastest code, a baseline or part of a claim. Either it skips work, "
         "or the workload counts more work than it needs, or the ceilings were measured too low"},
    [BE_MARK_SHARED_CARD] = {"The card was shared with another process while ", " ran",
                             ", so times marked shared_card may be too long"},
    [BE_MARK_DISTURBED] = {"Other work slowed the CPU while ", " ran",
                           ", so times marked disturbed may be too long"},
    [BE_MARK_TOO_UNCERTAIN] = {"Some speedups of ", " are too uncertain to give",
                               ": their intervals span a factor of 4 or more. More trials or a "
                               "quieter machine would narrow them"},
    [BE_MARK_TOLERANCE] =
        {"The sweep's own tolerance, a share of the largest expected value, was used to verify ",
         "", ""},
    [BE_MARK_LARGE_ERROR] = {"The relative error of ", " is large for the precision",
                             ": under half of the digits are right"},
    [BE_MARK_SETUP_UPLOADS] =
        {"The set-up of ", " copies data to the GPU, which its numbers with transfers leave out",
         ". Tables put a + after those"},
    [BE_MARK_HIDDEN_COPY] = {"The calls of ", " read a copy that set-up makes of some inputs",
                             ". The workspace does not show its size, so numbers with transfers "
                             "upload those inputs instead. Tables put a + after those"},
    [BE_MARK_RESTS_ON_SETUP] =
        {"Some leads rest on a set-up, which times leave out. The slowest to repay it: ", "", ""},
    [BE_MARK_UNVERIFIED] = {"The output of ", " was not verified", ""},
    [BE_MARK_COARSE_TIMER] = {"The timer of ", " prints too few digits",
                              " for the precision asked for, which widens its intervals"},
    [BE_MARK_TIMER_OVER_WALL] = {"The timer of ", " reads more than the whole process took",
                                 ". Its unit may be wrong"},
};

/* NULL if none has the mark. */
static const be_measured *worst_of(be_entries cases, be_mark mark) {
    const be_measured *worst = NULL;
    for (size_t i = 0; i < cases.count; i++) {
        const be_measured *entry = cases.items[i];
        if (entry->marks[mark] &&
            (worst == NULL || badness_of(entry, mark) > badness_of(worst, mark))) {
            worst = entry;
        }
    }
    return worst;
}

/* Which variants in a list have a detail of their worst case. */
typedef enum { NO_DETAIL, WORST_DETAIL, ALL_DETAILS } detail;

static const char *say_variants(be_arena *arena, const be_warning *warning, detail wanted) {
    const be_mark mark = warning->mark;
    const be_runs variants = be_runs_of(arena, warning->cases, be_by_variant_name);
    const be_measured *worst_of_all = worst_of(warning->cases, mark);
    be_sentences names = {0};
    for (size_t i = 0; i < variants.count; i++) {
        const be_measured *worst = worst_of(variants.items[i], mark);
        if (worst != NULL) {
            const bool has_detail =
                wanted == ALL_DETAILS ||
                (wanted == WORST_DETAIL && be_by_variant_name(worst, worst_of_all) == 0);
            BE_PUSH(names, be_join(arena, worst->shown_name, "",
                                   has_detail ? say_badness(arena, worst, mark) : ""));
        }
    }
    return be_say_list(arena, &names);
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

/* Of one variant's cases; "" if all ran on the threads that they were given. */
static const char *say_threads_seen(be_arena *arena, be_entries cases, bool in_brief) {
    const be_runs given = be_runs_of(arena, cases, by_threads);
    be_sentences uses = {0};
    for (size_t i = 0; i < given.count && uses.count <= MOST_COUNTS_NAMED; i++) {
        be_add_once(&uses, say_threads_used(arena, given.items[i].items, given.items[i].count));
    }
    if (uses.count > MOST_COUNTS_NAMED) {
        uses.items[MOST_COUNTS_NAMED] = "other numbers, which the CSV's threads_seen gives";
    }
    bool only_fewer = true;
    for (size_t i = 0; i < cases.count; i++) {
        only_fewer &= cases.items[i]->record->threads_seen <= cases.items[i]->record->threads;
    }
    return be_enclose(
        arena, be_enclose(arena, "The variant ", cases.items[0]->shown_name, " ran on "),
        be_say_list(arena, &uses),
        only_fewer && !in_brief ? ". That is usual for serial code and small sizes." : ".");
}

void be_warn_of_mark(be_arena *arena, const be_warning *warning, be_sentences *sentences) {
    if (warning->mark == BE_MARK_THREADS_SEEN) {
        const be_runs variants = be_runs_of(arena, warning->cases, be_by_variant_name);
        for (size_t i = 0; i < variants.count; i++) {
            be_add_once(sentences, say_threads_seen(arena, variants.items[i], false));
        }
    } else if (warning->mark == BE_MARK_OWN_COPIES) {
        BE_PUSH(*sentences,
                "Code marked own_copies makes its own copies to and from the GPU. All its times "
                "include them, even where the others' are of the kernel alone.");
    } else {
        const be_mark mark = warning->mark;
        BE_PUSH(*sentences, be_arena_format(arena, "%s%s%s%s.", wording[mark].before,
                                            say_variants(arena, warning, ALL_DETAILS),
                                            wording[mark].after, wording[mark].rest));
    }
}

const char *be_say_mark_briefly(be_arena *arena, const be_warning *warning) {
    const be_mark mark = warning->mark;
    const be_measured *worst = worst_of(warning->cases, mark);
    const be_runs variants = be_runs_of(arena, warning->cases, be_by_variant_name);
    const char *threads = "";
    switch (mark) {
    case BE_MARK_THREADS_SEEN:
        for (size_t i = 0; i < variants.count; i++) {
            threads =
                be_join(arena, threads, " ", say_threads_seen(arena, variants.items[i], true));
        }
        return threads;
    case BE_MARK_OWN_COPIES:
        return "Code marked own_copies has its copies in all its times.";
    case BE_MARK_RESTS_ON_SETUP:
        return be_arena_format(arena, "Some leads of %s take up to %s calls to repay a set-up.",
                               say_variants(arena, warning, NO_DETAIL),
                               be_say_count(arena, worst != NULL ? worst->setup_calls : NAN));
    default:
        return be_arena_format(arena, "%s%s%s.", wording[mark].before,
                               say_variants(arena, warning, WORST_DETAIL), wording[mark].after);
    }
}
