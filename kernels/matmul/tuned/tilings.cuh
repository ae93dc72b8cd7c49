// The tiles that cuda_tuned has, and what each costs.
//
// The costs are nanoseconds on an H100, and only have to rank the plans. Those for floats come
// from the times of each likely tile and cut on DeepBench's shapes, on squares, and on 900 random
// shapes: a least-squares fit of choice.cuh's estimate to their logarithms, and then small changes
// that made the chosen plans quicker. Those for doubles are from squares.
#pragma once

#include "plan.cuh"

namespace {

struct Costs {
    double step, job;              // for how long a block keeps its multiprocessor busy
    double lone_step, lone_job;    // how long it takes with nothing beside it
    double unaligned, from_memory; // factors: B is read in pieces too small; the cache is too small
};

struct Tiling {
    unsigned m, n, k, resident, shared_bytes;
    Method method;
    bool trims_last_step;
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
            S::METHOD,
            S::TRIMS_LAST_STEP,
            costs,
            whole_tiles<S>,
            launch_plan<S>};
}

constexpr double LAUNCH_NS = 2408, SECOND_KERNEL_NS = 1322;
constexpr double PARTIAL_BYTES_PER_NS = 3174, ADDING_ROUND_NS = 187;
constexpr double UNALIGNED_A = 1.02; // for narrow tiles, where k is no multiple of a packet
// The operands' size, as a share of the L2 cache, up to which loads hit and from which they miss.
constexpr double FILL_THAT_HITS = 0.46, FILL_THAT_MISSES = 0.93;
constexpr double CACHE_BYTES_PER_NS = 7950, MISS_NS = 333;
constexpr double LEAST_MEMORY_BYTES_PER_NS = 100; // for a card that does not say

// In the order of the `tile` parameter.
constexpr Tiling TILINGS[] = {
#if BE_REAL_BYTES == 8
    tiling<TileShape<128, 128, 16, 8, 8, 1, 4, 1>>({1120, 5000, 0, 0, 1, 1}),
    tiling<TileShape<64, 128, 16, 4, 8, 1, 4, 1>>({620, 900, 0, 0, 1, 1}),
    tiling<TileShape<32, 64, 32, 4, 8, 2, 3, 2>>({440, 500, 0, 0, 1, 1}),
    tiling<TileShape<16, 32, 32, 2, 8, 2, 4, 3>>({205, 250, 0, 0, 1, 1}),
#else
    tiling<TileShape<128, 256, 16, 8, 16, 1, 2, 1>>({2378, 5096, 297, 943, 1.19, 1.16}),
    tiling<TileShape<64, 128, 32, 8, 16, 4, 2, 1>>({486, 2546, 1240, 2252, 1.98, 1.40}),
    tiling<TileShape<32, 64, 32, 8, 8, 4, 3, 2>>({361, 904, 328, 399, 1.10, 0.87}),
    tiling<TileShape<64, 128, 16, 8, 8, 1, 2, 4>>({641, 948, 519, 758, 1.35, 0.98}),
    tiling<TileShape<64, 128, 8, 8, 8, 1, 3, 4>>({353, 719, 248, 567, 1.51, 0.83}),
    tiling<TileShape<64, 64, 16, 4, 8, 1, 3, 5>>({358, 516, 538, 413, 1.10, 0.80}),
    tiling<TileShape<32, 32, 32, 8, 4, 4, 3, 4>>({218, 424, 229, 460, 1.11, 1.13}),
    tiling<NarrowShape<128, 16, 16, 4, 4, 1, 2, 8>>({311, 394, 516, 75, 1.39, 1.78}),
    tiling<NarrowShape<16, 128, 16, 4, 4, 1, 2, 8>>({297, 144, 368, 116, 1.59, 1.19}),
    tiling<NarrowShape<128, 16, 32, 8, 8, 4, 3, 3>>({558, 1054, 477, 457, 1.10, 1.30}),
    tiling<NarrowShape<32, 32, 32, 4, 4, 2, 3, 7>>({281, 281, 341, 485, 1.03, 0.88}),
    tiling<NarrowShape<16, 16, 128, 2, 4, 8, 3, 4>>({414, 378, 381, 360, 1.02, 1.07}),
    tiling<NarrowShape<16, 32, 128, 4, 4, 8, 3, 3>>({549, 548, 474, 382, 1.20, 1.06}),
    tiling<NarrowShape<16, 64, 64, 4, 8, 8, 3, 2>>({511, 653, 420, 254, 1.08, 0.98}),
    tiling<NarrowShape<40, 64, 32, 10, 8, 4, 4, 3>>({553, 631, 646, 395, 1.14, 0.90}),
    tiling<DirectShape<2, 1, 256, 8, 6>>({313, 56, 392, 16, 2.21, 0.97}),
    tiling<DirectShape<4, 1, 128, 4, 12>>({117, 76, 450, 15, 2.00, 0.99}),
    tiling<DirectShape<8, 1, 32, 4, 20>>({46, 72, 568, 68, 1.59, 0.96}),
    tiling<DirectShape<4, 4, 128, 4, 8>>({283, 146, 500, 180, 1.05, 0.89}),
    tiling<DirectShape<1, 8, 256, 8, 4>>({472, 160, 557, 11, 1.70, 2.51}),
    tiling<DirectShape<1, 32, 512, 8, 2>>({585, 27, 269, 11, 1.97, 1.05}),
    tiling<DirectShape<1, 128, 256, 8, 4>>({314, 6, 466, 6, 1.46, 0.68}),
    tiling<DirectShape<4, 32, 256, 8, 2>>({584, 85, 582, 16, 2.05, 0.99}),
    tiling<DirectShape<4, 128, 128, 8, 4>>({229, 109, 516, 23, 1.29, 0.79}),
#endif
};

} // namespace
