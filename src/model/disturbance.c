/* The rules for a disturbed trial. docs/method.md explains them. */
#include "model/disturbance.h"

#include <math.h>
#include <stdlib.h>

/* Less than one turn of another process, or this share of the time, hardly moves a median. */
static const double LEAST_LOSS_S = 2e-3;
static const double ALLOWED_LOSS = 0.1;
/* Waking an idle CPU counts as waiting too. Another process's turn is many times longer. */
static const double WAKING_S = 1e-4;
/* The counts are not all read at once, and those of other running threads move in ticks. */
static const double READING_S = 2e-4, TICK_S = 4e-3;
/* A quiet processor's clock rate varies by less. */
static const double SLOW_PROBE = 1.3;
static const double NEAR_PROBE = 1.1;
static const double LONG_PROBE_S = 0.02; /* several turns of the scheduler */

enum { MOST_RETAKES = 3 };
static const double FIRST_PAUSE_S = 0.1;
/* The checks that follow the samples need time too. */
static const double SHARE_OF_TIMEOUT = 1.0 / 3;
const double BE_FIRST_SPARE_S = 2;
static const double MOST_SPARE_S = 30;
static const double SPARE_SHARE = 0.25;

bool be_lost_too_much(double lost_s, double span_s) {
    return lost_s > LEAST_LOSS_S && lost_s > ALLOWED_LOSS * span_s;
}

static be_thread_load since(const be_load *before, be_thread_load thread) {
    for (size_t i = 0; i < before->threads.count; i++) {
        const be_thread_load *earlier = &before->threads.items[i];
        if (earlier->id == thread.id) {
            thread.ran_s -= earlier->ran_s;
            thread.waited_s -= earlier->waited_s;
            thread.turns -= earlier->turns;
        }
    }
    return thread;
}

/* How much of a thread's waiting needs no other process to explain it: waking up, and the work of
 * all our threads, ended ones too, but for itself and those that are bound to other CPUs. */
static double excused_s(const be_thread_load *thread, const be_thread_load *all, size_t count,
                        double process_ran_s) {
    double rivals_s = process_ran_s;
    for (const be_thread_load *other = all; other < all + count; other++) {
        cpu_set_t common;
        CPU_AND(&common, &thread->cpus, &other->cpus);
        rivals_s -= other == thread || CPU_COUNT(&common) == 0 ? other->ran_s : 0;
    }
    return fmax(0, rivals_s) + WAKING_S * thread->turns;
}

be_loss be_loss_between(const be_load *before, const be_load *after, bool beyond_quota) {
    const size_t count = after->threads.count;
    be_loss loss = {.span_s = after->now_s - before->now_s, .is_in_doubt = count == 0};
    be_thread_load *threads = be_allocate(count, sizeof *threads);
    for (size_t i = 0; i < count; i++) {
        threads[i] = since(before, after->threads.items[i]);
    }
    cpu_set_t used;
    CPU_ZERO(&used);
    double ended_s = after->ran_s - before->ran_s; /* the work of threads that are gone */
    double error_s = READING_S - TICK_S;
    for (const be_thread_load *thread = threads; thread < threads + count; thread++) {
        if (thread->ran_s > 0) {
            ended_s -= thread->ran_s;
            error_s += TICK_S;
            CPU_OR(&used, &used, &thread->cpus);
        }
        const double own_s = excused_s(thread, threads, count, after->ran_s - before->ran_s);
        loss.lost_s = fmax(loss.lost_s, thread->waited_s - own_s);
        loss.is_in_doubt |= be_lost_too_much(thread->waited_s, loss.span_s);
    }
    free(threads);
    /* A thread that has ended has taken its counts with it. */
    loss.is_in_doubt |= ended_s > error_s;
    loss.lost_s =
        fmax(loss.lost_s, (after->throttled_s - before->throttled_s) / fmax(1, CPU_COUNT(&used)));
    if (beyond_quota) {
        loss = (be_loss){.span_s = loss.span_s};
    }
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        const double stolen_s = after->stolen_s[cpu] - before->stolen_s[cpu] - after->tick_s;
        loss.lost_s = fmax(loss.lost_s, CPU_ISSET(cpu, &used) ? stolen_s : 0);
    }
    return loss;
}

bool be_probe_is_slow(double probe_s, double best_s) {
    return probe_s > SLOW_PROBE * best_s;
}

bool be_probe_is_near(double probe_s, double best_s) {
    return probe_s < NEAR_PROBE * best_s;
}

/* The probe did not run with the samples, so it takes a loss twice as large to count. */
be_disturbance be_judge_machine(be_loss loss, be_probe probe, double best_probe_s) {
    if (be_lost_too_much(loss.lost_s, loss.span_s) ||
        (loss.is_in_doubt && be_lost_too_much(probe.gap_s, 2 * probe.span_s))) {
        return BE_INTERRUPTED;
    }
    return be_probe_is_slow(probe.seconds, best_probe_s) ? BE_SLOWED : BE_UNDISTURBED;
}

double be_long_probe_s(double max_time_s) {
    return fmin(LONG_PROBE_S, max_time_s);
}

double be_pause_before_retake_s(be_patience patience, be_takes takes, double max_time_s) {
    const double pause_s = fmin(max_time_s, FIRST_PAUSE_S * takes.count);
    const bool may = takes.count <= MOST_RETAKES && takes.extra_s < patience.spare_s &&
                     takes.trial_s + pause_s + takes.last_s < SHARE_OF_TIMEOUT * patience.timeout_s;
    return may ? pause_s : NAN;
}

/* Once it is spent, a trial that was not taken again costs nothing, and pays back. So on a machine
 * that stays busy, about a fifth of the time goes to trials that are taken again. */
double be_spare_after_s(double spare_s, double trial_s, bool stayed_disturbed) {
    const bool in_vain = stayed_disturbed && spare_s > 0;
    return fmin(MOST_SPARE_S, spare_s + (in_vain ? -trial_s : SPARE_SHARE * trial_s));
}
