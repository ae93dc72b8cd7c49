/* Matrix multiply on the GPU through OpenMP offload, one lane for each element as in cuda_naive.
 * Neighbouring lanes take neighbouring columns, so their loads from B coalesce. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../offload.h"

static void multiply(const be_call *call, league wanted, league *seen) {
    const be_real *a = call->operands[0];
    const be_real *b = call->operands[1];
    be_real *c = call->operands[2];
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
    const size_t k = call->dims[2];
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(a, b, c) map(from                                                                \
                               : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t element = 0; element < m * n; element++) {
            const be_real *row = a + element / n * k;
            const be_real *column = b + element % n;
            be_real sum = 0;
#pragma GCC unroll 8
            for (size_t p = 0; p < k; p++) {
                sum += row[p] * column[p * n];
            }
            c[element] = sum;
        }
    }
}

static double operations(const be_call *call) {
    return (double)call->dims[0] * (double)call->dims[1] * (double)call->dims[2];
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
             .workload = "matmul",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
