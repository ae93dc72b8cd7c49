/* Times a variant's calls, with the operands in place. */
#include "worker/time/measure.h"

#include <malloc.h>
#include <math.h>

#include "worker/time/clock.h"
#include "worker/time/retake.h"

/* The driver takes a while to answer, so the GPU's clock rate is not read after every sample. */
static const double READING_PERIOD_S = 0.01;
static const double SHARING_PERIOD_S = 0.2;
enum { FLOOR_SAMPLES = 5, TRIES_WITH_EVENTS = 2 };

static struct {
    double read_s, looked_s;
    size_t covered; /* samples that a reading has covered */
} readings;

/* Marks the samples since the last reading, up to `end`, if the GPU is slowing itself down. */
static void read_clock_rate(be_reply *reply, size_t end) {
    double mhz = 0;
    uint32_t throttle = 0;
    if (be_this_backend.gpu != NULL && be_this_backend.gpu->read_clock(&mhz, &throttle)) {
        reply->outcome.clock_mhz = fmin(reply->outcome.clock_mhz, mhz);
        reply->outcome.throttle |= throttle;
    }
    for (; readings.covered < end; readings.covered++) {
        reply->samples[readings.covered].throttled = throttle != 0;
    }
    readings.read_s = be_now_s();
}

static void look_for_neighbour(be_outcome *outcome) {
    const be_gpu *gpu = be_this_backend.gpu;
    if (gpu != NULL && gpu->is_shared != NULL && !outcome->shared_card) {
        outcome->shared_card = gpu->is_shared();
    }
    readings.looked_s = be_now_s();
}

static void before_sample(void *context, size_t index) {
    const be_bench *bench = context;
    if (index == 0) {
        readings.read_s = be_now_s();
        readings.covered = 0;
    } else if (be_now_s() - readings.read_s > READING_PERIOD_S) {
        read_clock_rate(bench->reply, index);
    }
    if (index > 0 && be_now_s() - readings.looked_s > SHARING_PERIOD_S) {
        look_for_neighbour(&bench->reply->outcome);
    }
}

/* A gate that gives up lets the host's time into some samples. Once, that may be a stall of the
 * machine; twice, it is the code. */
static be_status sample_calls(be_bench *bench, bool briefly, be_loop *loop, be_timing *timing) {
    const be_profiler_options options = be_sampling_options(bench->request, briefly);
    if (be_this_backend.gpu == NULL) {
        return be_run_loop_undisturbed(bench, *loop, options, timing);
    }
    for (int tries = 1;; tries++) {
        BE_TRY(be_run_loop(bench, *loop, options, timing));
        if (loop->by_wall || timing->held) {
            return BE_OK;
        }
        loop->by_wall = tries == TRIES_WITH_EVENTS;
    }
}

static be_status measure_floor(be_bench *bench) {
    be_outcome *outcome = &bench->reply->outcome;
    const be_profiler_options options = {
        .max_time_s = 1, .max_samples = FLOOR_SAMPLES, .max_batch = outcome->batch};
    be_timing timing = {0};
    BE_TRY(be_run_loop(bench, be_loop_of_empty_launches(outcome->by_wall), options, &timing));
    outcome->floor_s = timing.median_s;
    return BE_OK;
}

be_status be_measure_calls(be_bench *bench, bool briefly) {
    be_reply *reply = bench->reply;
    be_loop loop = be_loop_of_calls(bench, false);
    loop.before_sample = before_sample;
    if (loop.restore != NULL) {
        BE_TRY(be_operands_keep(&bench->operands, bench->request->reads_output));
    }
    malloc_trim(0); /* or a large block could come from what an earlier case has left */
    look_for_neighbour(&reply->outcome);
    BE_TRY(be_this_backend.gpu == NULL ? BE_OK : be_choose_clock(bench, &loop.by_wall));
    be_timing timing = {0};
    BE_TRY(sample_calls(bench, briefly, &loop, &timing));
    read_clock_rate(reply, timing.samples);
    look_for_neighbour(&reply->outcome);
    for (size_t i = 0; i < timing.samples; i++) {
        reply->samples[i].seconds = timing.seconds[i];
        reply->samples[i].phase = BE_PHASE_KERNEL;
    }
    reply->outcome.sample_count = (uint32_t)timing.samples;
    reply->outcome.batch = (uint32_t)timing.batch;
    reply->outcome.by_wall = loop.by_wall;
    reply->outcome.restored = loop.restore != NULL;
    return briefly || be_this_backend.gpu == NULL ? BE_OK : measure_floor(bench);
}
