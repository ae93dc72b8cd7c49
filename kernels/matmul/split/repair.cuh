// cuda_split's last kernel: it finds the tiles of C that the split cannot vouch for, and computes
// them again in plain FP32. On ordinary data it finds none, and runs in the shadow of the main
// kernel on the multiprocessors that have finished.
#pragma once

#include "../tuned/tile.cuh"
#include "prepare.cuh"

namespace {

using RepairShape = TileShape<PANEL_WIDTH, PANEL_WIDTH, 16, 8, 8, 1, 2, 2>;

// The worst figures among a panel's rows or columns.
struct Worst {
    float least_unscale, most_unscale;
    long long large, lossy;
};

__device__ inline Worst worst_of(const Summary *summaries, size_t first, size_t count) {
    unsigned least = ~0u, most = 0, large = ~0u, lossy = 0;
#pragma unroll
    for (unsigned i = 0; i < PANEL_WIDTH; i += 32) {
        const Summary s = summaries[min(first + i + threadIdx.x % 32, count - 1)];
        least = min(least, magnitude(s.unscale));
        most = max(most, magnitude(s.unscale));
        large = min(large, s.large);
        lossy = max(lossy, s.lossy);
    }
    return {__uint_as_float(warp_min(least)), __uint_as_float(warp_max(most)), warp_min(large),
            warp_max(lossy)};
}

// Any long random row has a few lossy elements, so their mere presence cannot be the test. After
// scaling, one is off by at most 2^-25 and meets a factor below 2^15: it costs at most 2^-10. A row
// and a column are both large in at least large + large - k places, and each such place adds 2^14
// or more to sum |a b|. With as many of these as lossy elements, the loss is within 2^-24 sum |a
// b|, the size of one FP32 rounding.
__device__ inline bool split_holds(Worst rows, Worst columns, size_t k) {
    const long long both_large = max(rows.large + columns.large - static_cast<long long>(k), 0LL);
    return rows.lossy + columns.lossy <= both_large &&
           rows.least_unscale * columns.least_unscale > 0 &&
           rows.most_unscale * columns.most_unscale < INFINITY;
}

// One block for each 128x128 of C.
template <bool ALIGNED>
__global__ void __launch_bounds__(RepairShape::THREADS, RepairShape::RESIDENT)
    repair(Problem p, const Summary *rows, const Summary *columns) {
    if constexpr (ON_HOPPER) {
        const unsigned across = static_cast<unsigned>(ceil_div(p.n, PANEL_WIDTH));
        const size_t row = size_t{blockIdx.x / across} * PANEL_WIDTH;
        const size_t column = size_t{blockIdx.x % across} * PANEL_WIDTH;
        const bool holds =
            split_holds(worst_of(rows, row, p.m), worst_of(columns, column, p.n), p.k);
        // The last block always waits, so that the call does not end before its main kernel.
        if (!holds || blockIdx.x == gridDim.x - 1) {
            wait_for_previous_kernel();
        }
        if (!holds) {
            const unsigned steps = static_cast<unsigned>(ceil_div(p.k, RepairShape::K));
            multiply_tile<RepairShape, ALIGNED>(p, row, column, 0, steps,
                                                window_of_c(p, row, column));
        }
    }
}

} // namespace
