// The least, the greatest and the sum of a number over a whole warp. Every lane gets the result.
#pragma once

#include <cuda_runtime.h>

constexpr unsigned LANES = 32;
constexpr unsigned ALL_LANES = 0xffffffff;

__device__ inline unsigned this_lane() {
    return threadIdx.x % LANES;
}

__device__ inline unsigned this_warp() {
    return threadIdx.x / LANES;
}

template <typename Value, typename Combine>
__device__ Value warp_combine(Value value, Combine combine) {
#pragma unroll
    for (unsigned distance = LANES / 2; distance > 0; distance /= 2) {
        value = combine(value, __shfl_xor_sync(ALL_LANES, value, distance));
    }
    return value;
}

__device__ inline unsigned warp_max(unsigned value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_max_sync(ALL_LANES, value);
#else
    return warp_combine(value, [](unsigned x, unsigned y) { return x > y ? x : y; });
#endif
}

__device__ inline unsigned warp_min(unsigned value) {
    return ~warp_max(~value);
}

template <typename Value> __device__ Value warp_sum(Value value) {
    return warp_combine(value, [](Value x, Value y) { return x + y; });
}
