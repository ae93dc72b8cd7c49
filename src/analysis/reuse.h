/* The GPU against the CPU when several calls share one set-up, one copy in and one copy out. For
 * each number of calls, each side is the code that finishes them first: a long set-up that makes
 * code the fastest does not count against a CPU that has other code without one.
 *
 * For a whole program, the first call is its process, and each further one adds what its own timer
 * reads. */
#ifndef BE_ANALYSIS_REUSE_H
#define BE_ANALYSIS_REUSE_H

#include "analysis/measured.h"

typedef struct {
    const be_group *group;
    be_charge charge; /* one with copies */
    bool counts_setup;
} be_reuse;

/* It has no value unless both sides were timed, and keeps it however uncertain it is. */
be_estimate be_speedup_after(be_reuse reuse, double calls);

/* The fewest calls from which the GPU stays ahead; INFINITY if there are none. The ends are where
 * the ends of the speedup's interval pass 1. */
be_estimate be_calls_to_repay(be_reuse reuse);

#endif
