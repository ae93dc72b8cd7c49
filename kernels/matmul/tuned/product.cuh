// cuda_tuned's product, for any problem.
//
// Large tiles are the most efficient, but a small C has too few of them to fill the card. This
// file estimates the time of each tile shape, with and without cutting, and runs the quickest.
#pragma once

#include <algorithm>
#include <cmath>

#include "plan.cuh"

namespace {

enum TileParam : size_t { ANY_TILE };
enum CutParam : size_t { CUT_IF_QUICKER, CUT_NEVER, CUT_ALWAYS };

struct Tiling {
    unsigned m, n, k, resident, shared_bytes;
    double efficiency; // the main loop's share of the peak rate, on Hopper
    Plan (*whole_tiles)(Problem);
    be_status (*launch)(Problem, Plan, be_real *, Gate);
};

template <typename S> constexpr Tiling tiling(double efficiency) {
    return {S::M,       S::N,           S::K,          S::RESIDENT, S::SHARED_BYTES,
            efficiency, whole_tiles<S>, launch_plan<S>};
}

// In the order of the `tile` parameter.
constexpr Tiling TILINGS[] = {
#if BE_REAL_BYTES == 8 // these shares are estimates, and those for floats are measured
    tiling<TileShape<128, 128, 16, 8, 8, 1, 4, 1>>(0.9),
    tiling<TileShape<64, 64, 16, 4, 8, 1, 3, 3>>(0.8),
    tiling<TileShape<32, 32, 16, 2, 4, 1, 3, 4>>(0.4),
#else
    tiling<TileShape<128, 256, 16, 8, 16, 1, 2, 1>>(0.83),
    tiling<TileShape<64, 128, 32, 8, 16, 4, 2, 1>>(0.79),
    tiling<TileShape<32, 64, 32, 8, 8, 4, 3, 2>>(0.76),
#endif
};

// The estimate is in cycles, and only has to rank the plans.
constexpr double MULTIPLY_ADDS_PER_CYCLE = 128;
constexpr double TILE_OVERHEAD_IN_KS = 56; // the first copies and the final stores
constexpr double SECOND_KERNEL_CYCLES = 6000;
constexpr double PARTIAL_BYTES_PER_CYCLE = 1500;

size_t partial_bytes(const Tiling &t, Plan plan) {
    return plan.partial_tiles() * t.m * t.n * sizeof(be_real);
}

double estimate_cycles(const Tiling &t, Plan plan, unsigned processors) {
    const double cycles_per_k = t.m * t.n / (MULTIPLY_ADDS_PER_CYCLE * t.efficiency);
    const auto waves = [&](unsigned blocks, double steps, double tiles) {
        return ceil_div(blocks, processors) * (steps * t.k + tiles * TILE_OVERHEAD_IN_KS) *
               cycles_per_k;
    };
    double cycles = waves(plan.whole, plan.steps, 1);
    if (plan.shares > 0) {
        cycles += waves(plan.shares, plan.share_steps, plan.steps % plan.share_steps == 0 ? 1 : 2) +
                  SECOND_KERNEL_CYCLES + partial_bytes(t, plan) / PARTIAL_BYTES_PER_CYCLE;
    }
    return cycles;
}

Plan cut_last_tiles(Plan plan, unsigned tiles, unsigned most_shares) {
    const size_t steps = size_t{tiles} * plan.steps;
    plan.whole -= tiles;
    plan.share_steps = static_cast<unsigned>(ceil_div(steps, most_shares));
    plan.shares = static_cast<unsigned>(ceil_div(steps, plan.share_steps));
    return plan;
}

struct Choice {
    const Tiling *tiling = nullptr;
    Plan plan = {};
    double cycles = INFINITY;
};

Choice best_plan_for(const Tiling &t, Problem p, size_t cut) {
    const unsigned processors = device_attribute(cudaDevAttrMultiProcessorCount);
    const Plan uncut = t.whole_tiles(p);
    Choice best = {&t, uncut, estimate_cycles(t, uncut, processors)};

    const unsigned wave = processors * t.resident;
    const unsigned last_wave = uncut.whole % wave;
    if (cut == CUT_NEVER || last_wave == 0 || size_t{last_wave} * uncut.steps > MAX_GRID_X) {
        return best;
    }
    const auto consider = [&](unsigned shares) {
        const Plan plan = cut_last_tiles(uncut, last_wave, shares);
        return Choice{&t, plan, estimate_cycles(t, plan, processors)};
    };
    if (cut == CUT_ALWAYS) {
        return consider(wave);
    }
    const size_t operand_bytes = (p.m * p.k + p.k * p.n + p.m * p.n) * sizeof(be_real);
    for (unsigned most = wave; most > last_wave; most /= 2) {
        // A multiple of the tiles idles a few blocks, but then no share has to start two tiles.
        for (const Choice &choice : {consider(most), consider(most / last_wave * last_wave)}) {
            if (choice.cycles < best.cycles && partial_bytes(t, choice.plan) <= operand_bytes) {
                best = choice;
            }
        }
    }
    return best;
}

size_t shared_bytes_limit() {
    return device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
}

struct TunedOptions {
    size_t tile = ANY_TILE;
    size_t cut = CUT_IF_QUICKER;
};

Choice choose(Problem p, TunedOptions options) {
    Choice best;
    for (const Tiling &t : TILINGS) {
        if (options.tile == ANY_TILE ? t.shared_bytes <= shared_bytes_limit()
                                     : &t == &TILINGS[options.tile - 1]) {
            const Choice choice = best_plan_for(t, p, options.cut);
            best = choice.cycles < best.cycles ? choice : best;
        }
    }
    return best;
}

be_status tuned_applies(Problem p, TunedOptions options = {}) {
    for (const Tiling &t : TILINGS) {
        BE_TRY(grid_fits(ceil_div(p.m, t.m) * ceil_div(p.n, t.n)));
        if (ceil_div(p.k, t.k) > MAX_GRID_X) {
            return be_fail(BE_UNSUPPORTED, "k is over the limit of %zu", MAX_GRID_X * t.k);
        }
    }
    const Tiling *t = choose(p, options).tiling;
    if (t == nullptr || t->shared_bytes > shared_bytes_limit()) {
        return be_fail(BE_UNSUPPORTED,
                       "the tile needs more than the card's %zu bytes of shared memory",
                       shared_bytes_limit());
    }
    return BE_OK;
}

size_t tuned_workspace_bytes(Problem p, TunedOptions options = {}) {
    const Choice choice = choose(p, options);
    return partial_bytes(*choice.tiling, choice.plan);
}

be_status tuned_product(Problem p, void *workspace, TunedOptions options = {}, Gate gate = nullptr) {
    const Choice choice = choose(p, options);
    return choice.tiling->launch(p, choice.plan, static_cast<be_real *>(workspace), gate);
}

} // namespace
