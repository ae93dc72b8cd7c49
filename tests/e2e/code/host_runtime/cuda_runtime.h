// As much of CUDA's runtime as staging.cu calls, over host memory. A copy that is too large for a
// pinned chunk fails, as it cannot have been staged.
#pragma once

#include <breakeven.h>
#include <cstdlib>
#include <cstring>

enum cudaError_t { cudaSuccess, cudaErrorNotStaged };
enum { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };
enum { cudaStreamNonBlocking, cudaEventDisableTiming, cudaHostAllocDefault };
using cudaStream_t = void *;
using cudaEvent_t = void *;

struct cudaPointerAttributes {
    bool type = false;
};
constexpr bool cudaMemoryTypeHost = true;

constexpr auto succeed = [](auto...) { return cudaSuccess; };
constexpr auto cudaSetDevice = succeed, cudaStreamCreateWithFlags = succeed,
               cudaStreamSynchronize = succeed, cudaEventCreateWithFlags = succeed,
               cudaEventRecord = succeed, cudaEventSynchronize = succeed,
               cudaPointerGetAttributes = succeed, cudaGetDevice = succeed;
constexpr auto cudaMemcpy2DAsync = [](auto...) { return cudaErrorNotStaged; };

template <class T> cudaError_t cudaMalloc(T **memory, size_t size_bytes) {
    *memory = static_cast<T *>(std::malloc(size_bytes));
    return cudaSuccess;
}

template <class T> cudaError_t cudaHostAlloc(T **memory, size_t size_bytes, int) {
    return cudaMalloc(memory, size_bytes);
}

inline cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size_bytes, int,
                                   cudaStream_t) {
    std::memcpy(to, from, size_bytes);
    return size_bytes <= 2 << 20 ? cudaSuccess : cudaErrorNotStaged;
}

__attribute__((weak)) be_status be_cuda_status(int error, const char *call, const char *, int) {
    return error == cudaSuccess ? BE_OK : be_fail(BE_DEVICE, "%s failed", call);
}
