// Matrix multiply by cuBLAS, in true FP32.
#include "blas.cuh"

static be_status run(const be_call *call) {
    return blas_matmul(call, CUBLAS_DEFAULT_MATH);
}

BE_VARIANT = {
    .info = {.name = "cublas",
             .workload = "matmul",
             .summary = "cublasSgemm in true FP32",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32},
    .run = run,
};
