/* Vector add on the GPU through OpenMP offload. Each lane takes one element from each quarter of
 * the vectors, to have more loads in flight than the plain loop does. (A 16-byte vector type would
 * do that too, but gcc 12 lets the lanes share such values, and gets wrong results.) */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../offload.h"

static void add(const be_call *call, league wanted, league *seen) {
    const be_real *a = call->operands[0];
    const be_real *b = call->operands[1];
    be_real *c = call->operands[2];
    const size_t n = call->dims[0];
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(a, b, c) map(from                                                                \
                               : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t i = 0; i < n / 4; i++) {
            const size_t quarter = n / 4;
            const be_real first = a[i] + b[i];
            const be_real second = a[i + quarter] + b[i + quarter];
            const be_real third = a[i + 2 * quarter] + b[i + 2 * quarter];
            const be_real fourth = a[i + 3 * quarter] + b[i + 3 * quarter];
            c[i] = first;
            c[i + quarter] = second;
            c[i + 2 * quarter] = third;
            c[i + 3 * quarter] = fourth;
        }
        for (size_t i = n / 4 * 4; i < n && omp_get_team_num() == 0; i++) {
            c[i] = a[i] + b[i];
        }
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
             .workload = "vector_add",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
