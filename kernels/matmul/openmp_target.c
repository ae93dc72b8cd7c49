/* Matrix multiply on the GPU through OpenMP offload, one sum for each element as in cuda_naive.
 * With clang, neighbouring lanes take neighbouring columns, so their loads from B coalesce. */
#include <breakeven_variant.h>

#include "../plain.h"

#if BE_WITH_CODE

static be_status run(const be_call *call) {
    const be_real *a = call->operands[0];
    const be_real *b = call->operands[1];
    be_real *c = call->operands[2];
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
    const size_t k = call->dims[2];
#pragma omp target teams distribute parallel for simd collapse(2) is_device_ptr(a, b, c)
    for (size_t i = 0; i < m; i++) {
        for (size_t j = 0; j < n; j++) {
            be_real sum = 0;
            for (size_t p = 0; p < k; p++) {
                sum += a[i * k + p] * b[p * n + j];
            }
            c[i * n + j] = sum;
        }
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {PLAIN_OFFLOAD, .workload = "matmul", .precision = BE_FP32, .any_real = true},
    BE_CODE(.run = run),
};
