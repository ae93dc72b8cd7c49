/* Two results files, case against case. */
#ifndef BE_ANALYSIS_COMPARISON_H
#define BE_ANALYSIS_COMPARISON_H

#include "analysis/analysis.h"

/* The worst news first. */
typedef enum {
    BE_VERDICT_NOW_FAILS,
    BE_VERDICT_SLOWER,
    BE_VERDICT_FASTER,
    BE_VERDICT_UNDECIDED,
    BE_VERDICT_SAME,
    BE_VERDICT_NOW_SKIPPED,
    BE_VERDICT_NOW_OK,
    BE_VERDICT_UNTIMED,
    BE_VERDICT_ONLY_OLD,
    BE_VERDICT_ONLY_NEW,
    BE_VERDICT_COUNT
} be_verdict;

extern const char *const be_verdict_names[BE_VERDICT_COUNT];

typedef struct {
    const be_measured *before, *after; /* one is NULL for a case that only one file has */
    be_estimate ratio;                 /* the new time over the old */
    be_verdict verdict;
    const be_measured *slowed; /* either, if other work slowed it; the pair is then undecided */
    /* For any other undecided pair, about how many trials of both runs would decide it, if its
     * times and their spread stayed; above BE_MOST_TRIALS_ADVISED if that many would not. Otherwise
     * 0. */
    size_t trials_to_decide;
} be_pair;

typedef struct {
    const be_analysis *before, *after;
    double threshold;
    be_pair *pairs; /* by verdict, and then in the sweep's order */
    size_t count;
    size_t verdicts[BE_VERDICT_COUNT]; /* how many of each */
} be_comparison;

/* Slower or faster if the whole interval is beyond a factor of 1 + threshold, the same if all of
 * it is within that factor, and otherwise undecided. */
be_verdict be_verdict_of(be_estimate ratio, double threshold);

/* Pairs cases that are the same, and also those that had all the threads of their own machine. */
be_comparison be_compare(be_arena *arena, const be_analysis *before, const be_analysis *after,
                         double threshold);

/* BE_WRONG on a regression or a new failure; BE_INVALID if no case has a time in both files, as
 * a gate that compared nothing must not pass. */
be_status be_comparison_status(const be_comparison *comparison);

#endif
