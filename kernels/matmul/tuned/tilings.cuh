// The tiles that cuda_tuned has, and what each costs.
//
// The costs are nanoseconds on an H100, and only have to rank the plans. Those for floats are a
// least-squares fit of choice.cuh's estimate to the logarithms of the times of every tile and cut,
// on DeepBench's shapes, on squares, and on 110 random shapes, with a few adjusted by hand where
// the fit chose a slow tile. Those for doubles are from squares.
#pragma once

#include "plan.cuh"

namespace {

struct Costs {
    double step, job;              // for how long a block keeps its multiprocessor busy
    double lone_step, lone_job;    // how long it takes with nothing beside it
    double unaligned, from_memory; // factors: n is no multiple of a packet; the cache is too small
};

struct Tiling {
    unsigned m, n, k, resident, shared_bytes;
    bool is_direct;
    Costs costs;
    Plan (*whole_tiles)(Problem);
    be_status (*launch)(Problem, Plan, be_real *, Gate);
};

template <typename S> constexpr Tiling tiling(Costs costs) {
    return {S::M,
            S::N,
            S::K,
            S::RESIDENT,
            S::SHARED_BYTES,
            S::METHOD == Method::DIRECT,
            costs,
            whole_tiles<S>,
            launch_plan<S>};
}

constexpr double LAUNCH_NS = 2419, SECOND_KERNEL_NS = 1605;
constexpr double PARTIAL_BYTES_PER_NS = 6016, NS_PER_PARTIAL = 165;
constexpr double CACHE_BYTES = 32e6, CACHE_BYTES_PER_NS = 7500, MEMORY_BYTES_PER_NS = 3100;

// In the order of the `tile` parameter.
constexpr Tiling TILINGS[] = {
#if BE_REAL_BYTES == 8
    tiling<TileShape<128, 128, 16, 8, 8, 1, 4, 1>>({1120, 5000, 0, 0, 1, 1}),
    tiling<TileShape<64, 128, 16, 4, 8, 1, 4, 1>>({620, 900, 0, 0, 1, 1}),
    tiling<TileShape<32, 64, 32, 4, 8, 2, 3, 2>>({440, 500, 0, 0, 1, 1}),
    tiling<TileShape<16, 32, 32, 2, 8, 2, 4, 3>>({205, 250, 0, 0, 1, 1}),
#else
    tiling<TileShape<128, 256, 16, 8, 16, 1, 2, 1>>({2490, 4364, 297, 952, 1.15, 1.54}),
    tiling<TileShape<64, 128, 32, 8, 16, 4, 2, 1>>({680, 2114, 1240, 2382, 1.65, 1.25}),
    tiling<TileShape<32, 64, 32, 8, 8, 4, 3, 2>>({363, 763, 299, 719, 1.13, 1.00}),
    tiling<TileShape<64, 128, 16, 8, 8, 1, 2, 4>>({656, 795, 561, 1092, 1.30, 1.23}),
    tiling<TileShape<64, 128, 8, 8, 8, 1, 3, 4>>({354, 903, 258, 755, 1.16, 0.99}),
    tiling<NarrowShape<64, 64, 32, 4, 8, 1, 2, 5>>({863, 362, 803, 548, 1.15, 1.00}),
    tiling<NarrowShape<128, 16, 16, 4, 4, 1, 2, 8>>({263, 361, 417, 112, 1.19, 1.66}),
    tiling<NarrowShape<16, 128, 16, 4, 4, 1, 2, 8>>({247, 274, 366, 427, 1.43, 1.50}),
    tiling<NarrowShape<128, 16, 32, 8, 8, 4, 3, 3>>({541, 665, 462, 539, 1.08, 1.12}),
    tiling<NarrowShape<32, 32, 64, 4, 8, 8, 4, 2>>({509, 679, 409, 197, 1.15, 0.86}),
    tiling<NarrowShape<16, 16, 128, 2, 4, 8, 3, 4>>({392, 216, 376, 243, 1.08, 1.02}),
    tiling<NarrowShape<16, 32, 128, 4, 4, 8, 3, 3>>({572, 377, 451, 287, 1.24, 0.99}),
    tiling<NarrowShape<16, 64, 64, 4, 8, 8, 3, 2>>({530, 638, 348, 347, 1.19, 0.97}),
    tiling<NarrowShape<40, 64, 32, 10, 8, 4, 4, 3>>({576, 758, 584, 522, 1.11, 0.81}),
    tiling<DirectShape<1, 1, 128, 8, 16>>({215, 1, 359, 22, 1.00, 1.61}),
    tiling<DirectShape<4, 1, 128, 4, 12>>({189, 29, 394, 16, 1.00, 1.10}),
    tiling<DirectShape<8, 1, 32, 4, 20>>({75, 82, 399, 51, 1.01, 1.07}),
    tiling<DirectShape<4, 4, 128, 4, 8>>({319, 81, 576, 154, 1.00, 0.95}),
    tiling<DirectShape<1, 32, 512, 8, 2>>({590, 31, 600, 11, 1.75, 1.08}),
    tiling<DirectShape<1, 128, 256, 8, 4>>({316, 6, 391, 7, 1.62, 1.06}),
    tiling<DirectShape<4, 32, 256, 8, 2>>({601, 41, 593, 17, 1.52, 1.13}),
#endif
};

} // namespace
