/* The plain loop, shared among threads in equal blocks, so that each thread streams through the
 * pages that it touched first. */
#include "model/variant.h"

static be_status run(const be_call *call) {
    const float *restrict a = call->operands[0];
    const float *restrict b = call->operands[1];
    float *restrict c = call->operands[2];
    const size_t n = call->dims[0];
#pragma omp parallel for simd schedule(static)
    for (size_t i = 0; i < n; i++) {
        c[i] = a[i] + b[i];
    }
    return BE_OK;
}

BE_VARIANT = {
    .info = {.name = "openmp",
             .workload = "vector_add",
             .summary = "the plain loop on all threads",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_FP32,
             .params = "threads=max"},
    .run = run,
};
