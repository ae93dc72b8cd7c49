/* The sum on the GPU through OpenMP offload: the plain loop with a reduction clause. That leaves
 * its result in a variable of the host, so a second, tiny region stores it on the card. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../offload.h"

static void add(const be_call *call, league wanted, league *seen) {
    const be_real *x = call->operands[0];
    be_real *result = call->operands[1];
    const size_t n = call->dims[0];
    const size_t reports = seen != NULL;
    be_real sum = 0;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads) is_device_ptr(x) reduction(+ : sum) map(tofrom : sum) map(from : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd reduction(+ : sum)
        for (size_t i = 0; i < n; i++) {
            sum += x[i];
        }
    }
    if (!reports) {
#pragma omp target is_device_ptr(result) firstprivate(sum)
        *result = sum;
    }
}

static be_status applies(const be_call *call) {
    return league_runs(call, (double)call->dims[0], add);
}

static be_status run(const be_call *call) {
    add(call, league_for(call, (double)call->dims[0]), NULL);
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "reduce",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
