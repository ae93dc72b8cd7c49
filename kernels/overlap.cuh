// Lets a kernel start before the one ahead of it has ended, which hides most of its launch. It must
// call wait_for_previous_kernel before it touches what that one does. Code for cards before sm_90
// runs its kernels in turn, as usual.
#pragma once

#include "launch.cuh"

namespace {

__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Returns when the previous kernel has ended and its writes can be seen.
__device__ inline void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// For a kernel that needs nothing of the previous one. As it ends later, the next can wait for
// both.
__device__ inline void end_after_previous_kernel() {
    if (blockIdx.x == gridDim.x - 1 && blockIdx.y == gridDim.y - 1) {
        wait_for_previous_kernel();
    }
}

__global__ void empty_kernel() {}

// Such as 90. It is less than the card's if the driver had to take code for an older one.
inline int loaded_architecture() {
    static const int architecture = [] {
        cudaFuncAttributes attributes = {};
        cudaFuncGetAttributes(&attributes, empty_kernel);
        return attributes.ptxVersion;
    }();
    return architecture;
}

enum class Start { IN_TURN, EARLY };

struct LaunchShape {
    dim3 grid;
    unsigned threads;
    unsigned shared_bytes = 0;
    unsigned cluster = 1;
};

template <typename... Parameters, typename... Arguments>
be_status launch(void (*kernel)(Parameters...), Start start, LaunchShape shape,
                 Arguments... arguments) {
    if (shape.shared_bytes >
        0) { // with its static memory, a block gets over 48 KiB only on request
        BE_CUDA_TRY(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                         static_cast<int>(shape.shared_bytes)));
    }
    cudaLaunchAttribute attributes[2] = {};
    cudaLaunchConfig_t config = {};
    config.gridDim = shape.grid;
    config.blockDim = shape.threads;
    config.dynamicSmemBytes = shape.shared_bytes;
    config.attrs = attributes;
    if (start == Start::EARLY && loaded_architecture() >= 90) {
        cudaLaunchAttribute &early = attributes[config.numAttrs++];
        early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
        early.val.programmaticStreamSerializationAllowed = 1;
    }
    if (shape.cluster > 1) {
        cudaLaunchAttribute &cluster = attributes[config.numAttrs++];
        cluster.id = cudaLaunchAttributeClusterDimension;
        cluster.val.clusterDim = {shape.cluster, 1, 1};
    }
    return BE_CUDA_STATUS(cudaLaunchKernelEx(&config, kernel, arguments...));
}

} // namespace
