/* The plain loop on the GPU through OpenMP offload. With gcc a thread is a warp, so each warp takes
 * a row, and its lanes read neighbouring entries. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../offload.h"

static void multiply(const be_call *call, league wanted, league *seen) {
    const uint32_t *starts = call->operands[0];
    const int32_t *columns = call->operands[1];
    const be_real *values = call->operands[2];
    const be_real *x = call->operands[3];
    be_real *y = call->operands[4];
    const size_t rows = call->dims[0];
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(starts, columns, values, x, y) map(from                                          \
                                                     : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for
        for (size_t row = 0; row < rows; row++) {
            const size_t begin = starts[row];
            const size_t end = starts[row + 1];
            be_real sum = 0;
#pragma omp simd reduction(+ : sum)
            for (size_t k = begin; k < end; k++) {
                sum += values[k] * x[columns[k]];
            }
            y[row] = sum;
        }
    }
}

/* A short row occupies all the lanes too. */
static double operations(const be_call *call) {
    return LANES * (double)call->dims[0] + (double)call->dims[2];
}

static be_status applies(const be_call *call) {
    return league_runs(call, operations(call), multiply);
}

static be_status run(const be_call *call) {
    multiply(call, league_for(call, operations(call)), NULL);
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "spmv",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
