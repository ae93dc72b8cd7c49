/* Transpose on the GPU through OpenMP offload, one lane for each element. Neighbouring lanes write
 * neighbouring elements of B, so their stores coalesce and their loads do not. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../offload.h"

static void transpose(const be_call *call, league wanted, league *seen) {
    const be_real *a = call->operands[0];
    be_real *b = call->operands[1];
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads) is_device_ptr(a, b)  \
    map(from                                                                                       \
        : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t element = 0; element < m * n; element++) {
            b[element] = a[element % m * n + element / m];
        }
    }
}

static double operations(const be_call *call) {
    return (double)call->dims[0] * (double)call->dims[1];
}

static be_status applies(const be_call *call) {
    return league_runs(call, operations(call), transpose);
}

static be_status run(const be_call *call) {
    transpose(call, league_for(call, operations(call)), NULL);
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "transpose",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
