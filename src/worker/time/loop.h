/* The one measuring loop, over the public profiler. Calls, round trips and energy all use it. */
#ifndef BE_WORKER_LOOP_H
#define BE_WORKER_LOOP_H

#include "worker/bench.h"

typedef be_status be_step(void *context);

typedef struct {
    be_step *call; /* the timed work */
    void *context;
    /* By the host's clock, with a wait for the whole GPU after each call. Otherwise by the
     * device's own timer. */
    bool by_wall;
    bool waits_itself; /* so no wait is added */
    bool cold;
    be_step *restore; /* untimed, before every call; may be NULL */
    void (*before_sample)(void *context, size_t index); /* may be NULL */
} be_loop;

/* The variant's own calls, with the operands restored and the cache flushed if the case asks. */
be_loop be_loop_of_calls(be_bench *bench, bool by_wall);
be_loop be_loop_of_empty_launches(bool by_wall);

/* As precisely and for as long as the sweep asks, or just a few samples. */
be_profiler_options be_sampling_options(const be_request *request, bool briefly);

/* `options` gives the counts and times. timing->seconds lasts until the next loop. */
be_status be_run_loop(const be_bench *bench, be_loop loop, be_profiler_options options,
                      be_timing *timing);

#endif
