/* A variant set up on the operands of one size, ready to be verified and timed. */
#ifndef BE_WORKER_BENCH_H
#define BE_WORKER_BENCH_H

#include "worker/reference.h"

/* An output that passed. One with the same checksum needs no second look. */
typedef struct {
    bool known;
    be_precision claim;
    uint64_t sum;
    double error;
} be_passed;

typedef struct {
    /* These last as long as the size does. */
    be_operands operands;
    be_reference reference;
    be_passed passed[BE_INPUTS_NONE];
    /* These belong to the case. */
    const be_request *request;
    be_reply *reply;
    be_variant variant;
    be_call call;
} be_bench;

/* Gives the variant its threads back, after the worker's own use of them. */
be_status be_bench_ready(const be_bench *bench);

/* verify.c: one call on poisoned outputs, with the random inputs or with the exact ones. */
be_status be_verify_random(be_bench *bench);
be_status be_verify_exact(be_bench *bench);
/* What the timed calls left behind. */
be_status be_verify_leftovers(be_bench *bench);
/* After a wrong result: sets the outcome's `unsteady` if further calls give other results. */
void be_verify_steadiness(be_bench *bench);

/* measure.c and energy.c: these add to the reply. */
be_status be_measure_kernel(be_bench *bench, bool briefly);
be_status be_measure_transfers(be_bench *bench);
be_status be_measure_energy(be_bench *bench);

/* trial.c: all that a request asks of one case. */
void be_run_trial(be_bench *bench, const be_request *request, be_reply *reply);
void be_bench_release(be_bench *bench);

#endif
