// Sums over a warp and over a block. A value may be a struct with a + that is associative, and
// whose empty initialiser changes nothing when it is added. Blocks are whole warps along x.
#pragma once

#include <cstring>

#include "warp.cuh"

// The value of the lane `distance` before this one, or this one's own if there is none.
template <typename Value> __device__ Value from_earlier_lane(Value value, unsigned distance) {
    unsigned words[sizeof value / sizeof(unsigned)];
    memcpy(words, &value, sizeof value);
#pragma unroll
    for (unsigned &word : words) {
        word = __shfl_up_sync(ALL_LANES, word, distance);
    }
    memcpy(&value, words, sizeof value);
    return value;
}

// The sum over the lanes up to and including this one.
template <typename Value> __device__ Value warp_scan(Value value) {
#pragma unroll
    for (unsigned distance = 1; distance < LANES; distance *= 2) {
        const Value earlier = from_earlier_lane(value, distance);
        value = this_lane() >= distance ? earlier + value : value;
    }
    return value;
}

template <typename Value> struct Scanned {
    Value before; // this thread
    Value total;
};

// Two calls need a barrier between them.
template <unsigned THREADS, typename Value> __device__ Scanned<Value> block_scan(Value value) {
    // Or the compiler's 16-byte loads take in a neighbour too, which racecheck reports.
    alignas(16) __shared__ Value warp_totals[THREADS / LANES];
    const Value so_far = warp_scan(value);
    if (this_lane() == LANES - 1) {
        warp_totals[this_warp()] = so_far;
    }
    const Value in_warp = from_earlier_lane(so_far, 1);
    __syncthreads();
    Scanned<Value> sums = {};
#pragma unroll
    for (unsigned warp = 0; warp < THREADS / LANES; warp++) {
        sums.before = warp == this_warp() ? sums.total : sums.before;
        sums.total = sums.total + warp_totals[warp];
    }
    sums.before = this_lane() > 0 ? sums.before + in_warp : sums.before;
    return sums;
}
