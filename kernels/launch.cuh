// What every kernel's file needs to size a launch and to say why one cannot be made.
#pragma once

#include <cuda_runtime.h>

#include <breakeven_variant.h>

__host__ __device__ constexpr size_t ceil_div(size_t a, size_t b) {
    return (a + b - 1) / b;
}

constexpr size_t MAX_GRID_X = 2147483647;
constexpr size_t MAX_GRID_Y = 65535;

inline dim3 to_dim3(be_value value) {
    return dim3(static_cast<unsigned>(value.x), static_cast<unsigned>(value.y),
                static_cast<unsigned>(value.z));
}

inline int device_attribute(cudaDeviceAttr attribute) {
    int device = 0;
    int value = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&value, attribute, device);
    return value;
}

// As many blocks as are wanted, but no more than `each` for each multiprocessor.
inline unsigned blocks_to_fill(size_t wanted, unsigned each) {
    const auto most = each * static_cast<size_t>(device_attribute(cudaDevAttrMultiProcessorCount));
    return static_cast<unsigned>(wanted < most ? wanted : most);
}

// For __launch_bounds__: the blocks that are wanted on a multiprocessor, or as many as fit one on
// any card. Only those for data centres are sure to hold more than 1024 threads or 16 blocks.
__host__ __device__ constexpr unsigned resident_blocks([[maybe_unused]] unsigned threads,
                                                       unsigned wanted) {
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
    return wanted;
#else
    const unsigned most = threads < 64 ? 16 : 1024 / threads;
    return wanted < most ? wanted : most;
#endif
}

// Refuses, with the limit, a block that the card or the kernel's registers cannot hold.
template <typename Kernel> be_status block_fits(Kernel *kernel, be_value block) {
    cudaFuncAttributes attributes;
    BE_CUDA_TRY(cudaFuncGetAttributes(&attributes, kernel));
    const size_t threads = block.x * block.y * block.z;
    if (threads > static_cast<size_t>(attributes.maxThreadsPerBlock)) {
        return be_fail(BE_UNSUPPORTED, "a block of %zu threads is over the limit of %d", threads,
                       attributes.maxThreadsPerBlock);
    }
    return BE_OK;
}

inline be_status grid_fits(size_t blocks) {
    if (blocks > MAX_GRID_X) {
        return be_fail(BE_UNSUPPORTED, "a grid of %zu blocks is over the limit of %zu", blocks,
                       MAX_GRID_X);
    }
    return BE_OK;
}

inline be_status launched() {
    return BE_CUDA_STATUS(cudaGetLastError());
}
