/* Teams and threads for the OpenMP offload variants. With gcc a team is a CUDA block, a thread is a
 * warp, and the warp's 32 lanes are reached only through `simd`. */
#ifndef BE_KERNELS_OFFLOAD_H
#define BE_KERNELS_OFFLOAD_H

#include <breakeven_variant.h>
#include <math.h>
#include <omp.h>

enum { LANES = 32, MOST_TEAMS = 1 << 20, MOST_THREADS = 1024, MOST_AUTO_TEAMS = 264 };

typedef struct {
    int teams, threads;
} league;

/* Runs the variant's one target region. If `seen` is not NULL, it only reports its league there. */
typedef void target_region(const be_call *call, league wanted, league *seen);

/* gcc starts teams one after another, in about 5 us each. That cost plus the work's share is least
 * when their number grows as the square root of the work. The divisor was fitted on an H200. */
static inline league league_for(const be_call *call, double operations) {
    const double automatic = fmin(MOST_AUTO_TEAMS, ceil(sqrt(operations) / 150));
    return (league){call->params[0].x > 0 ? (int)call->params[0].x : (int)automatic,
                    (int)call->params[1].x};
}

/* OpenMP may quietly start fewer than asked for, which would put a time under the wrong label. */
static inline be_status league_runs(const be_call *call, double operations, target_region *region) {
    if (call->params[0].x > MOST_TEAMS || call->params[1].x > MOST_THREADS) {
        return be_fail(BE_UNSUPPORTED, "the limits are %d teams and %d threads", MOST_TEAMS,
                       MOST_THREADS);
    }
    const league wanted = league_for(call, operations);
    league seen = {0, 0};
    region(call, wanted, &seen);
    if (seen.threads != wanted.threads || (call->params[0].x > 0 && seen.teams != wanted.teams)) {
        return be_fail(BE_UNSUPPORTED, "OpenMP starts %d teams of %d threads, not %d of %d",
                       seen.teams, seen.threads, wanted.teams, wanted.threads);
    }
    return BE_OK;
}

#pragma omp declare target
static inline void report_league(league *seen) {
    const int teams = omp_get_num_teams();
    if (omp_get_team_num() == 0) {
#pragma omp parallel
#pragma omp master
        *seen = (league){teams, omp_get_num_threads()};
    }
}
#pragma omp end declare target

#endif
