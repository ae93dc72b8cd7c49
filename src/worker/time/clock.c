/* Events behind a gate leave out the time to launch, which is what we want of a short kernel. But
 * they would also leave out work on the host and on other streams. So a lone call is timed in both
 * ways, and events serve only if all that they miss is about what a launch costs. */
#include "worker/time/clock.h"

#include <math.h>

#include "worker/time/loop.h"

/* Beyond this the two clocks agree within 0.2%, so the one that sees everything is taken. */
static const double LONG_CALL_S = 5e-3;
/* What events may miss: this many empty launches, and this share of the call for noise. */
static const double ALLOWED_LAUNCHES = 4;
static const double ALLOWED_SHARE = 0.02;
enum { LOOKS = 7 };

static double least(const be_timing *timing) {
    double least_s = INFINITY;
    for (size_t i = 0; i < timing->samples; i++) {
        least_s = fmin(least_s, timing->seconds[i]);
    }
    return least_s;
}

static be_status look(const be_bench *bench, be_loop loop, size_t warmups, size_t repeats,
                      be_timing *timing) {
    return be_run_loop(bench, loop, (be_profiler_options){.warmups = warmups, .repeats = repeats},
                       timing);
}

/* A second look, unless the call is far too long for a stall of the machine to explain it. */
static be_status is_long(be_bench *bench, bool *long_call) {
    be_timing timing = {0};
    BE_TRY(look(bench, be_loop_of_calls(bench, true), 0, 1, &timing));
    if (timing.median_s > LONG_CALL_S && timing.median_s < 50 * LONG_CALL_S) {
        BE_TRY(look(bench, be_loop_of_calls(bench, true), 0, 1, &timing));
    }
    *long_call = timing.median_s > LONG_CALL_S;
    return BE_OK;
}

static be_status events_miss_work(be_bench *bench, bool *miss) {
    be_timing timing = {0};
    BE_TRY(look(bench, be_loop_of_calls(bench, false), 1, 3, &timing));
    const double events_s = timing.median_s;
    *miss = !timing.held; /* it waits for the GPU, so the gate had to give up */
    if (*miss) {
        return BE_OK;
    }
    BE_TRY(look(bench, be_loop_of_empty_launches(true), 1, LOOKS, &timing));
    const double allowed_s = (1 + ALLOWED_SHARE) * events_s + ALLOWED_LAUNCHES * timing.median_s;
    BE_TRY(look(bench, be_loop_of_calls(bench, true), 0, LOOKS, &timing));
    *miss = least(&timing) > allowed_s;
    return BE_OK;
}

be_status be_choose_clock(be_bench *bench, bool *by_wall) {
    *by_wall = be_this_backend.gpu->always_waits || bench->request->code.host_operands ||
               bench->loaded.watch->has_free_stream;
    BE_TRY(*by_wall ? BE_OK : is_long(bench, by_wall));
    return *by_wall ? BE_OK : events_miss_work(bench, by_wall);
}
