/* The plain loop of openmp_target, built by clang: one thread for each element, as in cuda_naive.
 * With clang a thread is a CUDA thread, so it takes no `simd` to fill a warp. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

static be_status run(const be_call *call) {
    const be_real *a = call->operands[0];
    const be_real *b = call->operands[1];
    be_real *c = call->operands[2];
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
    const size_t k = call->dims[2];
#pragma omp target teams distribute parallel for is_device_ptr(a, b, c)
    for (size_t element = 0; element < m * n; element++) {
        const be_real *row = a + element / n * k;
        const be_real *column = b + element % n;
        be_real sum = 0;
#pragma unroll 8
        for (size_t p = 0; p < k; p++) {
            sum += row[p] * column[p * n];
        }
        c[element] = sum;
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target_clang",
             .workload = "matmul",
             .summary = "OpenMP offload by clang",
             .backend = BE_BACKEND_OFFLOAD_LLVM,
             .precision = BE_FP32,
             .any_real = true},
    BE_CODE(.run = run),
};
