/* Vector add in standard OpenMP, built by clang. As in cuda_tuned, each thread moves 16 bytes at a
 * time, and there are as many teams as it takes to give each thread one turn of the loop. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../quad.h"

enum { THREADS = 256, MOST_TEAMS = 1 << 30 };

static be_status run(const be_call *call) {
    const be_real *a = call->operands[0];
    const be_real *b = call->operands[1];
    be_real *c = call->operands[2];
    const size_t n = call->dims[0];
    const size_t quads = (n + QUAD - 1) / QUAD;
    const size_t wanted = (quads + THREADS - 1) / THREADS;
    /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the analyser does not read clauses */
    const int teams = wanted < MOST_TEAMS ? (int)wanted : MOST_TEAMS;
#pragma omp target teams distribute parallel for num_teams(teams) thread_limit(THREADS)            \
    is_device_ptr(a, b, c)
    for (size_t i = 0; i < quads; i++) {
        if (i < n / QUAD) {
            quad sum = ((const quad *)a)[i];
            const quad other = ((const quad *)b)[i];
            UNROLLED for (unsigned j = 0; j < QUAD; j++) {
                sum.at[j] += other.at[j];
            }
            ((quad *)c)[i] = sum;
        } else {
            for (size_t last = i * QUAD; last < n; last++) {
                c[last] = a[last] + b[last];
            }
        }
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target_tuned",
             .workload = "vector_add",
             .summary = "OpenMP offload by clang, 16 bytes at a time",
             .backend = BE_BACKEND_OFFLOAD_LLVM,
             .precision = BE_FP32,
             .any_real = true},
    BE_CODE(.run = run),
};
