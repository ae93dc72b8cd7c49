// One cuBLAS handle for the process, and its errors as statuses.
#pragma once

#include <cublas_v2.h>

#include "launch.cuh"

inline be_status blas_status(cublasStatus_t status) {
    return status == CUBLAS_STATUS_SUCCESS
               ? BE_OK
               : be_fail(BE_DEVICE, "cuBLAS failed: %s", cublasGetStatusName(status));
}

// Every user sets the math mode it wants: the handle is shared.
inline be_status blas_handle(cublasMath_t mode, cublasHandle_t *result) {
    static cublasHandle_t handle;
    if (handle == nullptr) {
        BE_TRY(blas_status(cublasCreate(&handle)));
    }
    *result = handle;
    return blas_status(cublasSetMathMode(handle, mode));
}

// cuBLAS is column-major. Row-major C = A B is, in its terms, C' = B' A'.
inline be_status blas_matmul(const be_call *call, cublasMath_t mode) {
    cublasHandle_t handle = nullptr;
    BE_TRY(blas_handle(mode, &handle));
    const auto m = static_cast<int64_t>(call->dims[0]);
    const auto n = static_cast<int64_t>(call->dims[1]);
    const auto k = static_cast<int64_t>(call->dims[2]);
    const float one = 1;
    const float zero = 0;
    return blas_status(cublasSgemm_64(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                                      static_cast<const float *>(call->operands[1]), n,
                                      static_cast<const float *>(call->operands[0]), k, &zero,
                                      static_cast<float *>(call->operands[2]), n));
}
