/* A variant that serves as the reference is rounded like any other, and does not tell how long its
 * sums are. These two make up for that. */
#ifndef BE_WORKER_NOISE_H
#define BE_WORKER_NOISE_H

#include "worker/bench.h"

/* Sets the reference's `noises`. It must have its scales. */
void be_find_noises(be_reference *reference, const be_operands *operands);

/* In place of the pass on quarters: BE_WRONG if two results that were not rounded differ. */
be_status be_try_short_results(be_bench *bench);

#endif
