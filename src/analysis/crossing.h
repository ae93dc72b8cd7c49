/* Break-even: the size from which a variant beats the baseline and keeps beating it. */
#ifndef BE_ANALYSIS_CROSSING_H
#define BE_ANALYSIS_CROSSING_H

#include "analysis/analysis.h"

/* Finds CPU code that was made to start all its threads for a problem too small to repay them, by
 * taking its time as their fixed cost plus work that they share. Sets `one_thread_s`, which is
 * never reported: it only withholds a win. */
void be_guess_one_thread(const be_series *series);

typedef enum { BE_LOSES, BE_TIES, BE_WINS } be_contest;

/* A win or a loss needs the whole interval on one side of 1, or without one a factor of two. */
be_contest be_contest_of(be_estimate speedup);

typedef enum {
    BE_CROSSING_UNMEASURED, /* no size has both times */
    BE_CROSSING_BRACKETED,  /* loses at `loses`, and wins from `wins` on */
    BE_CROSSING_AT_MOST,    /* wins from `wins` on, and loses nowhere */
    BE_CROSSING_NEVER,      /* loses at the largest size */
    BE_CROSSING_UNDECIDED   /* ties at the largest size */
} be_crossing_kind;

/* Sizes on the scope's axis at which both have a time; each is NULL if there is no such size. */
typedef struct {
    be_crossing_kind kind;
    const be_group *smallest, *largest;
    const be_group *loses;                /* the largest loss */
    const be_group *wins;                 /* the start of the wins that last to `largest` */
    const be_group *first_tie, *last_tie; /* the first and last tie above `loses` */
    bool wins_between_ties;
    const be_group *earlier_win; /* the largest win that did not last */
    /* The last CPU case that was held back by its threads where the variant won. Such a size is
     * passed over. */
    const be_measured *held_back;
} be_crossing;

/* Against the analysis's baseline, and against another. */
be_crossing be_find_crossing(const be_series *series, be_charge charge);
be_crossing be_find_crossing_over(const char *baseline, const be_series *series, be_charge charge);

/* The fewest calls between one copy in and one copy out for which the GPU beats the baseline.
 * NAN without transfers, if the kernel alone does not win, or if every call makes its own copies.
 */
double be_payoff_calls(const be_measured *entry);

/* Whether the series has a break-even to report: it runs on a GPU and is not the baseline. */
bool be_is_challenger(const char *baseline, const be_series *series);

#endif
