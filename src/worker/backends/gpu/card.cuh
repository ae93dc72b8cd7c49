// Small things that the GPU back ends ask of the CUDA runtime.
#pragma once

#include <cuda_runtime.h>

#include "worker/backends/gpu/gpu.h"

inline size_t card_attribute(cudaDeviceAttr attribute) {
    int card = 0;
    int value = 0;
    cudaGetDevice(&card);
    cudaDeviceGetAttribute(&value, attribute, card);
    return static_cast<size_t>(value);
}

inline be_status launch_status() {
    return BE_CUDA_STATUS(cudaGetLastError());
}
