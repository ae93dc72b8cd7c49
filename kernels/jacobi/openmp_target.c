/* Jacobi's method on the GPU through OpenMP offload, one lane for each cell. Teams cannot wait for
 * each other, so each step is a region of its own. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../../baselines/jacobi/grids.h"
#include "../offload.h"

static void relax(const be_real *now, be_real *next, size_t m, size_t n, league wanted,
                  league *seen) {
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(now, next) map(from                                                              \
                                 : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t k = 0; k < m * n; k++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): no dimension is 0 */
            const size_t column = k % n;
            if (k < n || k >= (m - 1) * n || column == 0 || column == n - 1) {
                next[k] = now[k];
            } else {
                next[k] =
                    (be_real)0.2 * (now[k - n] + now[k - 1] + now[k] + now[k + 1] + now[k + n]);
            }
        }
    }
}

static void relax_all(const be_call *call, league wanted, league *seen) {
    const size_t steps = seen != NULL ? 1 : call->dims[2];
    for (size_t step = 0; step < steps; step++) {
        relax(grid_before(call, step, steps), grid_after(call, step, steps), call->dims[0],
              call->dims[1], wanted, seen);
    }
}

/* Of one region. */
static double operations(const be_call *call) {
    return (double)call->dims[0] * (double)call->dims[1];
}

static be_status applies(const be_call *call) {
    return league_runs(call, operations(call), relax_all);
}

static be_status run(const be_call *call) {
    relax_all(call, league_for(call, operations(call)), NULL);
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "jacobi",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .workspace_bytes = spare_grid_bytes, .run = run),
};
