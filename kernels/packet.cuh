// 16 bytes of elements: the most that a thread can load or store in one instruction.
#pragma once

#include <breakeven_variant.h>
#include <cuda_runtime.h>
#include <type_traits>

#include "warp.cuh"

using Packet = std::conditional_t<std::is_same_v<be_real, float>, float4, double2>;
constexpr unsigned PACKET_ELEMENTS = sizeof(Packet) / sizeof(be_real);

__device__ inline float4 packet_sum(float4 x, float4 y) {
    return {x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w};
}

__device__ inline double2 packet_sum(double2 x, double2 y) {
    return {x.x + y.x, x.y + y.y};
}

// Adds the products to `sum` one by one, so it rounds as a plain loop does.
__device__ inline float add_products(float sum, float4 x, float4 y) {
    return fmaf(x.w, y.w, fmaf(x.z, y.z, fmaf(x.y, y.y, fmaf(x.x, y.x, sum))));
}

__device__ inline double add_products(double sum, double2 x, double2 y) {
    return fma(x.y, y.y, fma(x.x, y.x, sum));
}

__device__ inline Packet packet_of_lane(Packet packet, unsigned lane) {
    be_real *const elements = reinterpret_cast<be_real *>(&packet);
#pragma unroll
    for (unsigned i = 0; i < PACKET_ELEMENTS; i++) {
        elements[i] = __shfl_sync(ALL_LANES, elements[i], lane);
    }
    return packet;
}

// Registers cannot be indexed, so this chooses among them.
__device__ inline be_real element_of(Packet packet, unsigned index) {
    const be_real *const elements = reinterpret_cast<const be_real *>(&packet);
    be_real chosen = elements[0];
#pragma unroll
    for (unsigned i = 1; i < PACKET_ELEMENTS; i++) {
        chosen = i == index ? elements[i] : chosen;
    }
    return chosen;
}
