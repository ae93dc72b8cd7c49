// Lets the block that finishes last do what would otherwise need a second launch. The idea is that
// of threadFenceReduction among NVIDIA's samples.
#pragma once

#include <cuda_runtime.h>

// Every thread of the grid calls it once. `finished` is 0 before the launch, and again after it.
// The last block sees what the others have written, if it reads past its own L1 cache.
__device__ inline bool is_last_block(unsigned *finished) {
    __threadfence();
    __syncthreads();
    bool is_last = false;
    if (threadIdx.x == 0) {
        is_last = atomicInc(finished, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    return __syncthreads_or(is_last) != 0;
}
