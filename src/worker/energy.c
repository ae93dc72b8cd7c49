/* Joules per call, from the GPU's energy counter.
 *
 * The counter moves only about ten times a second, and reading it takes milliseconds. So the calls
 * run without a pause while another thread notes when it moves; the power between two such moments,
 * times the time per call, is the energy. */
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

#include "worker/backend.h"
#include "worker/bench.h"

static const double SETTLE_S = 0.5; /* for clocks and power to level out under the load */
static const double WINDOW_S = 1.0;
static const double GIVE_UP_S = 5.0;
static const double QUEUED_S = 0.02; /* of work between waits for the GPU */

typedef struct {
    double start_s;
    double watts;
    atomic_bool done;
} meter;

static void *watch_counter(void *argument) {
    meter *self = argument;
    double previous = NAN;
    double first_joules = NAN;
    double first_s = NAN;
    for (double joules = 0; !self->done && be_this_backend.gpu->read_joules(&joules);
         previous = joules) {
        const double now_s = be_now_s() - self->start_s;
        const bool moved = joules > previous && now_s > SETTLE_S;
        if (moved && isnan(first_s)) {
            first_joules = joules;
            first_s = now_s;
        } else if (moved && now_s - first_s >= WINDOW_S) {
            self->watts = (joules - first_joules) / (now_s - first_s);
            break;
        } else if (now_s > GIVE_UP_S) {
            break;
        }
    }
    self->done = true;
    return NULL;
}

static be_status run_calls(const be_bench *bench, size_t count) {
    for (size_t i = 0; i < count; i++) {
        BE_TRY(bench->variant.run(&bench->call));
    }
    return be_synchronize(be_this_backend.device());
}

be_status be_measure_energy(be_bench *bench) {
    meter reading = {.start_s = be_now_s(), .watts = NAN};
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, watch_counter, &reading) != 0) {
        return be_fail(BE_SYSTEM, "cannot start a thread to read the energy counter");
    }
    const size_t queued = (size_t)ceil(QUEUED_S / fmax(1e-6, bench->reply->samples[0].seconds));
    double calls = 0;
    double spent_s = 0;
    be_status status = BE_OK;
    while (status == BE_OK && !reading.done) {
        const double before_s = be_now_s();
        status = run_calls(bench, queued);
        if (be_now_s() - reading.start_s > SETTLE_S) {
            calls += (double)queued;
            spent_s += be_now_s() - before_s;
        }
    }
    reading.done = true;
    pthread_join(watcher, NULL);
    bench->reply->outcome.joules = calls > 0 ? reading.watts * spent_s / calls : NAN;
    return status;
}
