/* A short, fixed piece of arithmetic, whose time shows the state of the CPUs that run it. */
#ifndef BE_SUPPORT_PROBE_H
#define BE_SUPPORT_PROBE_H

#include "support/team.h"

typedef struct {
    double seconds; /* for one piece: each CPU's median, averaged */
    /* The longest that one thread was kept from its CPU by other processes, in how long a time. */
    double gap_s, span_s;
} be_probe;

typedef void be_team_runner(size_t count, be_task *task, void *context);

/* Runs pieces on all the threads at once, for a fraction of a millisecond or for `least_s`. */
be_probe be_run_probe(be_team_runner *team, size_t threads, double least_s);

#endif
