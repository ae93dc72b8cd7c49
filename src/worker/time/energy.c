/* Joules per call, from the GPU's energy counter.
 *
 * The counter moves only about ten times a second, and reading it takes milliseconds. So the calls
 * run without a pause while another thread notes when it moves; the power between the first and the
 * last such moment, times the time per call, is the energy. */
#include <math.h>
#include <stdatomic.h>

#include "lib/helpers.h"
#include "worker/time/loop.h"
#include "worker/time/measure.h"

static const double SETTLE_S = 0.5; /* for clocks and power to level out under the load */
static const double WINDOW_S = 1.2;
static const double QUEUED_S = 0.02; /* of work between waits for the GPU */

typedef struct {
    const be_bench *bench;
    size_t queued;
    atomic_bool sampling, done;
    double watts;
} meter;

static void *watch_counter(void *argument) {
    meter *self = argument;
    double previous = NAN;
    double first_joules = NAN;
    double first_s = NAN;
    for (double joules = 0; be_this_backend.gpu->read_joules(&joules) && !self->done;
         previous = joules) {
        const bool moved = joules > previous && self->sampling;
        if (moved && isnan(first_s)) {
            first_joules = joules;
            first_s = be_now_s();
        } else if (moved) {
            self->watts = (joules - first_joules) / (be_now_s() - first_s);
        }
    }
    return NULL;
}

static be_status queue_calls(void *context) {
    const meter *self = context;
    for (size_t i = 0; i < self->queued; i++) {
        BE_TRY(self->bench->loaded.variant.run(&self->bench->call));
    }
    return BE_OK;
}

static void note_sampling(void *context, size_t index) {
    (void)index;
    ((meter *)context)->sampling = true;
}

be_status be_measure_energy(be_bench *bench) {
    be_outcome *outcome = &bench->reply->outcome;
    double joules = 0;
    /* The counter cannot tell the calls' energy from that of restoring operands between them. */
    if (outcome->restored || !be_this_backend.gpu->read_joules(&joules)) {
        return BE_OK;
    }
    const double call_s = fmax(1e-6, bench->reply->samples[0].seconds);
    meter self = {.bench = bench,
                  .queued = outcome->by_wall ? 1 : (size_t)ceil(QUEUED_S / call_s),
                  .watts = NAN};
    pthread_t watcher;
    if (!be_start_helper(&watcher, watch_counter, &self)) {
        return be_fail(BE_SYSTEM, "cannot start a thread to read the energy counter");
    }
    const be_loop loop = {
        .call = queue_calls, .context = &self, .by_wall = true, .before_sample = note_sampling};
    const be_profiler_options options = {.warmup_s = SETTLE_S,
                                         .min_time_s = WINDOW_S,
                                         .max_time_s = WINDOW_S,
                                         .max_samples = BE_MAX_KERNEL_SAMPLES,
                                         .max_batch = SIZE_MAX};
    be_timing timing = {0};
    const be_status status = be_run_loop(bench, loop, options, &timing);
    self.done = true;
    pthread_join(watcher, NULL);
    outcome->joules = self.watts * timing.mean_s / (double)self.queued;
    return status;
}
