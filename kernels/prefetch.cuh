// Asks for a later block's input ahead of time. Blocks that wait for each other leave the memory
// idle meanwhile; with this it goes on reading, into the L2 cache. Cards before sm_90 do nothing.
#pragma once

#include <cuda_runtime.h>

// One thread calls it. `first` is 16-byte aligned, and the size is a multiple of 16.
__device__ inline void prefetch([[maybe_unused]] const void *first,
                                [[maybe_unused]] unsigned size_bytes) {
#if __CUDA_ARCH__ >= 900
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(first), "r"(size_bytes));
#endif
}
