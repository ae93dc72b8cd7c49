/* Transpose on the GPU through OpenMP offload, one element at a time. With clang, neighbouring
 * lanes write neighbouring elements of B, so their stores coalesce and their loads do not. */
#include <breakeven_variant.h>

#include "../plain.h"

#if BE_WITH_CODE

static be_status run(const be_call *call) {
    const be_real *a = call->operands[0];
    be_real *b = call->operands[1];
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
#pragma omp target teams distribute parallel for simd collapse(2) is_device_ptr(a, b)
    for (size_t j = 0; j < n; j++) {
        for (size_t i = 0; i < m; i++) {
            b[j * m + i] = a[i * n + j];
        }
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {PLAIN_OFFLOAD, .workload = "transpose", .precision = BE_FP32, .any_real = true},
    BE_CODE(.run = run),
};
