/* The piece keeps a core's arithmetic units full, so it is slowed both by a lower clock rate and by
 * whatever runs on the core's other hardware thread, even in another virtual machine. It uses no
 * wide vectors, which would lower the clock rate themselves. */
#include "support/probe.h"

#include <math.h>
#include <stdatomic.h>

#include "breakeven.h"
#include "lib/median.h"

enum { CHAINS = 12, STEPS = 1 << 12, PIECES = 31 };
/* A piece that takes this many times the quickest was interrupted. */
static const double GAP_FACTOR = 8;
/* A team that is short of threads runs its tasks one after another, and they never meet. */
static const double MEETING_S = 0.05;

typedef struct {
    atomic_bool taken;
    double seconds, gap_s, span_s, ran_s;
} on_cpu;

typedef struct {
    double least_s;
    atomic_size_t arrived, done;
    double process_from_s, process_to_s;
    on_cpu cpus[CPU_SETSIZE];
} probing;

static double time_piece(void) {
    typedef double pair __attribute__((vector_size(16)));
    volatile double unknown = 0.5;
    const pair half = {unknown, unknown};
    const double start_s = be_now_s();
    pair sums[CHAINS];
    for (int i = 0; i < CHAINS; i++) {
        sums[i] = half + i;
    }
    for (int step = 0; step < STEPS; step++) {
#pragma GCC unroll 12
        for (int i = 0; i < CHAINS; i++) {
            sums[i] = sums[i] * half + half;
        }
    }
    for (int i = 0; i < CHAINS; i++) {
        unknown = sums[i][0] + sums[i][1];
    }
    return be_now_s() - start_s;
}

static void finish(probing *job, size_t count) {
    if (++job->done == count) {
        job->process_to_s = be_cpu_time_s(CLOCK_PROCESS_CPUTIME_ID);
    }
}

/* It goes on until all are done, so the last pieces ran beside everyone else's, on a warm core. */
static void time_pieces(probing *job, size_t count, on_cpu *mine) {
    const double ran_before_s = be_cpu_time_s(CLOCK_THREAD_CPUTIME_ID);
    const double start_s = be_now_s();
    double last[PIECES];
    double quickest_s = INFINITY;
    bool is_done = false;
    for (size_t i = 0; !is_done || (job->done < count && mine->span_s < job->least_s + MEETING_S);
         i++) {
        last[i % PIECES] = time_piece();
        quickest_s = fmin(quickest_s, last[i % PIECES]);
        const double step_s = be_now_s() - start_s - mine->span_s;
        mine->gap_s += step_s > GAP_FACTOR * quickest_s ? step_s : 0;
        mine->span_s += step_s;
        if (!is_done && i + 1 >= PIECES && mine->span_s >= job->least_s) {
            is_done = true;
            finish(job, count);
        }
    }
    mine->ran_s = be_cpu_time_s(CLOCK_THREAD_CPUTIME_ID) - ran_before_s;
    mine->seconds = be_median_of(last, PIECES).median;
}

static void take_part(void *context, size_t index, size_t count) {
    (void)index;
    probing *job = context;
    on_cpu *mine = &job->cpus[(unsigned)sched_getcpu() % CPU_SETSIZE];
    const bool is_first_here = !atomic_exchange(&mine->taken, true);
    const double give_up_s = be_now_s() + MEETING_S;
    be_cpu_time_s(CLOCK_THREAD_CPUTIME_ID); /* which brings the process's clock up to date */
    if (++job->arrived == count) {
        job->process_from_s = be_cpu_time_s(CLOCK_PROCESS_CPUTIME_ID);
    }
    if (!is_first_here) {
        finish(job, count);
        return;
    }
    while (job->arrived < count && be_now_s() < give_up_s) {
    }
    time_pieces(job, count, mine);
}

be_probe be_run_probe(be_team_runner *team, size_t threads, double least_s) {
    probing *job = be_allocate(1, sizeof *job);
    job->least_s = least_s;
    team(threads, take_part, job);
    be_probe probe = {0};
    double cpus = 0;
    double our_others_s = job->process_to_s - job->process_from_s;
    for (const on_cpu *cpu = job->cpus; cpu < job->cpus + CPU_SETSIZE; cpu++) {
        cpus += cpu->taken;
        probe.seconds += cpu->seconds;
        our_others_s -= cpu->ran_s;
        probe.gap_s = fmax(probe.gap_s, cpu->gap_s);
        probe.span_s = fmax(probe.span_s, cpu->span_s);
    }
    free(job);
    probe.seconds /= cpus;
    /* The variant's idle threads may be spinning. */
    probe.gap_s = fmax(0, probe.gap_s - fmax(0, our_others_s));
    return probe;
}
