// Large tiles are the most efficient, but a small or narrow C has too few of them to fill the card.
// This file estimates the time of each tile, with and without cutting, and takes the quickest.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "tilings.cuh"

namespace {

enum TileParam : size_t { ANY_TILE };
enum CutParam : size_t { CUT_IF_QUICKER, CUT_NEVER, CUT_ALWAYS };

struct TunedOptions {
    size_t tile = ANY_TILE;
    size_t cut = CUT_IF_QUICKER;
};

struct Card {
    unsigned processors;
    size_t shared_bytes; // the most that a block can have
    double cache_bytes, memory_bytes_per_ns;
};

Card find_card() {
    const double kilohertz = device_attribute(cudaDevAttrMemoryClockRate);
    const double bus_bytes = device_attribute(cudaDevAttrGlobalMemoryBusWidth) / 8.0;
    return {static_cast<unsigned>(device_attribute(cudaDevAttrMultiProcessorCount)),
            static_cast<size_t>(device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)),
            static_cast<double>(device_attribute(cudaDevAttrL2CacheSize)),
            std::max(2e-6 * kilohertz * bus_bytes, LEAST_MEMORY_BYTES_PER_NS)};
}

// Asking for a clock rate is slow, so the answer is kept.
Card this_card() {
    static const Card card = find_card();
    return card;
}

size_t operand_bytes(Problem p) {
    return (p.m * p.k + p.k * p.n + p.m * p.n) * sizeof(be_real);
}

size_t partial_bytes(const Tiling &t, Plan plan) {
    return plan.partial_tiles() * packets_in(t.m, t.n) * sizeof(Packet);
}

double adding_ns(const Tiling &t, Problem p, Plan plan) {
    const size_t used = std::min<size_t>(t.m, p.m) * std::min<size_t>(t.n, p.n) * sizeof(be_real);
    return SECOND_KERNEL_NS + plan.partial_tiles() * used / PARTIAL_BYTES_PER_NS +
           ADDING_ROUND_NS * ceil_div(plan.partials_of_tile(), plan.adders() * PARTIALS_AT_ONCE);
}

// How much of the operands comes from memory when a call is repeated, from 0 to 1.
double missed_share(Problem p, Card card) {
    const double fill = operand_bytes(p) / card.cache_bytes;
    return std::clamp((fill - FILL_THAT_HITS) / (FILL_THAT_MISSES - FILL_THAT_HITS), 0.0, 1.0);
}

// The arithmetic, the waiting or the memory may set the pace, and they overlap only in part.
double estimate_ns(const Tiling &t, Problem p, Plan plan, Card card) {
    const double steps = t.trims_last_step ? static_cast<double>(p.k) / t.k : plan.steps;
    const double jobs_in_share = plan.shares > 0 && plan.steps % plan.share_steps != 0 ? 2 : 1;
    const auto in_waves = [&](size_t wave, double step, double job) {
        return ceil_div(plan.whole, wave) * (steps * step + job) +
               ceil_div(plan.shares, wave) * (plan.share_steps * step + jobs_in_share * job);
    };
    const Costs &costs = t.costs;
    const bool is_direct = t.method == Method::DIRECT;
    const bool has_unaligned_a = t.method == Method::NARROW && p.k % PACKET_ELEMENTS != 0;
    const bool has_unaligned_b = t.n == 1 ? p.n > 1 : p.n % PACKET_ELEMENTS != 0;
    const double busy = in_waves(card.processors, costs.step, costs.job) *
                        (has_unaligned_b ? costs.unaligned : 1) *
                        (has_unaligned_a ? UNALIGNED_A : 1);
    // Direct tiles load nothing ahead, so each step waits for the memory that it reads.
    const double missed = missed_share(p, card);
    const double lone_step = costs.lone_step + (is_direct ? missed * MISS_NS : 0);
    const double waiting = in_waves(card.processors * t.resident, lone_step, costs.lone_job);
    // They also leave little in the cache, so each that wants a part fetches it again.
    const double passes = !is_direct ? 1 : (p.m > p.n ? plan.columns : plan.rows);
    const double moving =
        operand_bytes(p) * (missed * costs.from_memory * passes / card.memory_bytes_per_ns +
                            (1 - missed) / CACHE_BYTES_PER_NS);
    const auto cube = [](double x) { return x * x * x; };
    return LAUNCH_NS + std::cbrt(cube(busy) + cube(waiting) + cube(moving)) +
           (plan.shares > 0 ? adding_ns(t, p, plan) : 0);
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
    double ns = INFINITY;
};

Choice best_plan_for(const Tiling &t, Problem p, size_t cut, Card card) {
    const unsigned processors = card.processors;
    const Plan uncut = t.whole_tiles(p);
    Choice best = {&t, uncut, estimate_ns(t, p, uncut, card)};

    const unsigned wave = processors * t.resident;
    const unsigned last_wave = uncut.whole % wave;
    if (cut == CUT_NEVER || last_wave == 0 || size_t{last_wave} * uncut.steps > MAX_GRID_X) {
        return best;
    }
    const auto consider = [&](unsigned shares) {
        const Plan plan = cut_last_tiles(uncut, last_wave, shares);
        return Choice{&t, plan, estimate_ns(t, p, plan, card)};
    };
    if (cut == CUT_ALWAYS) {
        return consider(wave);
    }
    const auto halved = [=](unsigned blocks) {
        return blocks > processors ? (blocks / processors + 1) / 2 * processors : blocks / 2;
    };
    for (unsigned most = wave; most > last_wave; most = halved(most)) {
        // A multiple of the tiles idles a few blocks, but then no share has to start two tiles.
        for (const Choice &choice : {consider(most), consider(most / last_wave * last_wave)}) {
            if (choice.ns < best.ns && partial_bytes(t, choice.plan) <= operand_bytes(p)) {
                best = choice;
            }
        }
    }
    return best;
}

Choice best_choice(Problem p, TunedOptions options) {
    const Card card = this_card();
    Choice best;
    for (const Tiling &t : TILINGS) {
        const bool fits = t.shared_bytes <= card.shared_bytes && ceil_div(p.k, t.k) <= MAX_GRID_X &&
                          ceil_div(p.m, t.m) * ceil_div(p.n, t.n) <= MAX_GRID_X;
        if (fits && (options.tile == ANY_TILE || &t == &TILINGS[options.tile - 1])) {
            const Choice choice = best_plan_for(t, p, options.cut, card);
            best = choice.ns < best.ns ? choice : best;
        }
    }
    return best;
}

// Choosing takes longer than a small product, so the last choice is kept.
Choice choose(Problem p, TunedOptions options) {
    thread_local std::array<size_t, 5> last_question = {};
    thread_local Choice last_answer;
    const std::array<size_t, 5> question = {p.m, p.n, p.k, options.tile, options.cut};
    if (question != last_question) {
        last_question = question;
        last_answer = best_choice(p, options);
    }
    return last_answer;
}

} // namespace
