/* Gathers the evidence, which model/disturbance.c judges. */
#include "worker/time/retake.h"

#include <math.h>
#include <unistd.h>

#include "worker/parallel.h"

static be_patience allowed;
static double trial_start_s;

void be_allow_retakes(be_patience patience) {
    allowed = patience;
    trial_start_s = be_now_s();
}

/* A core that was idle, or has just run wide vectors, needs some milliseconds to reach its speed.
 */
static be_probe probe_after(const be_request *request, be_loss loss) {
    const be_probe brief = be_run_probe(be_this_backend.team, request->threads, 0);
    const bool is_settled =
        !loss.is_in_doubt && be_probe_is_near(brief.seconds, allowed.best_probe_s);
    if (is_settled || be_lost_too_much(loss.lost_s, loss.span_s)) {
        return brief;
    }
    be_probe longer =
        be_run_probe(be_this_backend.team, request->threads, be_long_probe_s(request->max_time_s));
    longer.seconds = fmin(longer.seconds, brief.seconds);
    return longer;
}

static be_status take(const be_bench *bench, be_loop loop, be_profiler_options options,
                      be_timing *timing) {
    const be_cpus *cpus = be_worker_cpus();
    const bool beyond_quota =
        bench->request->threads > cpus->max_threads && cpus->max_threads < cpus->count;
    const be_load before = be_read_load("");
    const be_status status = be_run_loop(bench, loop, options, timing);
    const be_load after = be_read_load("");
    const be_loss loss = be_loss_between(&before, &after, beyond_quota);
    free(before.threads.items);
    free(after.threads.items);
    BE_TRY(status);
    const be_probe probe = probe_after(bench->request, loss);
    bench->reply->outcome.probe_s = probe.seconds;
    bench->reply->outcome.disturbed = be_judge_machine(loss, probe, allowed.best_probe_s);
    return BE_OK;
}

be_status be_run_loop_undisturbed(const be_bench *bench, be_loop loop, be_profiler_options options,
                                  be_timing *timing) {
    double first_end_s = INFINITY;
    for (unsigned count = 1;; count++) {
        const double start_s = be_now_s();
        BE_TRY(take(bench, loop, options, timing));
        const double end_s = be_now_s();
        first_end_s = fmin(first_end_s, end_s);
        const be_takes takes = {count, end_s - start_s, end_s - first_end_s, end_s - trial_start_s};
        const double pause_s = be_pause_before_retake_s(allowed, takes, options.max_time_s);
        if (!bench->reply->outcome.disturbed || isnan(pause_s)) {
            return BE_OK;
        }
        usleep((useconds_t)(1e6 * pause_s));
    }
}
