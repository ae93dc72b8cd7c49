/* All pairs on the GPU through OpenMP offload, one lane for each body as in cuda_naive. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include <tgmath.h>

#include "../offload.h"

static void accelerate(const be_call *call, league wanted, league *seen) {
    const be_real *bodies = call->operands[0];
    be_real *accelerations = call->operands[1];
    const size_t n = call->dims[0];
    const be_real softening = (be_real)call->scalars[0];
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(bodies, accelerations) map(from                                                  \
                                             : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t i = 0; i < n; i++) {
            const be_real x = bodies[4 * i];
            const be_real y = bodies[4 * i + 1];
            const be_real z = bodies[4 * i + 2];
            be_real ax = 0;
            be_real ay = 0;
            be_real az = 0;
#pragma GCC unroll 4
            for (size_t j = 0; j < n; j++) {
                const be_real dx = bodies[4 * j] - x;
                const be_real dy = bodies[4 * j + 1] - y;
                const be_real dz = bodies[4 * j + 2] - z;
                const be_real square = softening * softening + dx * dx + dy * dy + dz * dz;
                const be_real scale = bodies[4 * j + 3] / (square * sqrt(square));
                ax += scale * dx;
                ay += scale * dy;
                az += scale * dz;
            }
            accelerations[3 * i] = ax;
            accelerations[3 * i + 1] = ay;
            accelerations[3 * i + 2] = az;
        }
    }
}

static double operations(const be_call *call) {
    return (double)call->dims[0] * (double)call->dims[0];
}

static be_status applies(const be_call *call) {
    return league_runs(call, operations(call), accelerate);
}

static be_status run(const be_call *call) {
    accelerate(call, league_for(call, operations(call)), NULL);
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "nbody",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
