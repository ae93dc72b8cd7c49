/* Finds out whether events on the default stream would see all of a GPU variant's work. */
#ifndef BE_WORKER_CLOCK_H
#define BE_WORKER_CLOCK_H

#include "worker/bench.h"

/* Calls the variant a few times. `by_wall` is true if only the host's clock will do. */
be_status be_choose_clock(be_bench *bench, bool *by_wall);

#endif
