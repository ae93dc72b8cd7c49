/* Calls a variant and judges all that it did: guard zones, inputs and outputs. */
#ifndef BE_WORKER_VERIFY_H
#define BE_WORKER_VERIFY_H

#include "worker/bench.h"

/* One call on poisoned outputs, with the random inputs or with the exact ones. */
be_status be_verify_random(be_bench *bench);
be_status be_verify_exact(be_bench *bench);
/* With the random inputs, for a long sum that no exact pass vouches for. */
be_status be_verify_strictly(be_bench *bench);
/* What the timed calls left behind. */
be_status be_verify_leftovers(be_bench *bench);
/* After a wrong result: sets the outcome's `unsteady` if further calls give other results. */
void be_verify_steadiness(be_bench *bench);

#endif
