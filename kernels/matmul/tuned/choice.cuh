// Large tiles are the most efficient, but a small or narrow C has too few of them to fill the card.
// A rough count of work ranks every tile, with and without cutting, and set-up times the first few.
// So the count needs no fitting to a card: it only has to keep the best plan on the list.
#pragma once

#include <algorithm>
#include <vector>

#include "tilings.cuh"

namespace {

// In the order of the parameters' words.
enum class Cutting : size_t { IF_QUICKER, NEVER, ALWAYS };
enum class Choosing : size_t { TIMED, BY_RULE };

struct TunedOptions {
    Tile tile = Tile::ANY;
    Cutting cut = Cutting::IF_QUICKER;
    Choosing choice = Choosing::TIMED;
};

// Work is counted in multiply-adds, and an element that a block loads or stores is worth a few.
constexpr double LOAD_WORK = 8, STORE_WORK = 16;
// The list has as many plans as this much work allows, which takes some milliseconds.
constexpr double WORK_OF_LIST = 1 << 30;
constexpr size_t SHORTEST_LIST = 4, LONGEST_LIST = 20;

struct Choice {
    const Tiling *tiling;
    Plan plan;
    double work; // of the busiest multiprocessor

    size_t partial_bytes() const {
        return plan.partial_tiles() * packets_in(tiling->m, tiling->n) * sizeof(Packet);
    }
};

Choice choice_of(const Tiling &t, Plan plan, unsigned processors) {
    const double step = t.k * (t.m * t.n + LOAD_WORK * (t.m + t.n));
    const double store = STORE_WORK * t.m * t.n;
    // A share may run into a second tile. Its sums are stored, loaded and stored again.
    const double stores = plan.shares > 0 && plan.steps % plan.share_steps != 0 ? 4 : 3;
    return {&t, plan,
            ceil_div(plan.whole, processors) * (plan.steps * step + store) +
                ceil_div(plan.shares, processors) * (plan.share_steps * step + stores * store)};
}

Plan cut_last_tiles(Plan plan, unsigned tiles, unsigned most_shares) {
    const size_t steps = size_t{tiles} * plan.steps;
    plan.whole -= tiles;
    plan.share_steps = static_cast<unsigned>(ceil_div(steps, most_shares));
    plan.shares = static_cast<unsigned>(ceil_div(steps, plan.share_steps));
    return plan;
}

bool has_less_work(const Choice &one, const Choice &other) {
    return one.work < other.work;
}

// The last wave stays whole, or is cut for all the blocks that the card holds, for half, and so on.
std::vector<Choice> choices_for(const Tiling &t, Problem p, Cutting cut, unsigned processors) {
    const Plan uncut = t.whole_tiles(p);
    std::vector<Choice> choices = {choice_of(t, uncut, processors)};
    const unsigned wave = processors * t.resident;
    const unsigned last_wave = t.method == Method::STRIP ? 0 : uncut.whole % wave;
    if (cut == Cutting::NEVER || last_wave == 0 || size_t{last_wave} * uncut.steps > MAX_GRID_X) {
        return choices;
    }
    if (cut == Cutting::ALWAYS) {
        return {choice_of(t, cut_last_tiles(uncut, last_wave, wave), processors)};
    }
    const auto halved = [=](unsigned blocks) {
        return blocks > processors ? (blocks / processors + 1) / 2 * processors : blocks / 2;
    };
    const size_t operand_bytes = (p.m * p.k + p.k * p.n + p.m * p.n) * sizeof(be_real);
    for (unsigned most = wave; most > last_wave; most = halved(most)) {
        // A multiple of the tiles idles a few blocks, but then no share has to start two tiles.
        for (const unsigned shares : {most, most / last_wave * last_wave}) {
            const Choice next = choice_of(t, cut_last_tiles(uncut, last_wave, shares), processors);
            if (next.plan.share_steps < uncut.steps &&
                next.plan.share_steps > choices.back().plan.share_steps &&
                next.partial_bytes() <= operand_bytes) {
                choices.push_back(next);
            }
        }
    }
    // After many waves the last hardly matters, and the list is better spent on other tiles.
    constexpr unsigned MANY_WAVES = 4;
    if (uncut.whole / wave >= MANY_WAVES) {
        return {*std::min_element(choices.begin(), choices.end(), has_less_work)};
    }
    return choices;
}

bool fits(const Tiling &t, Problem p) {
    return t.shared_bytes <=
               static_cast<unsigned>(device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)) &&
           ceil_div(p.k, t.k) <= MAX_GRID_X &&
           ceil_div(p.m, t.m) * ceil_div(p.n, t.n) <= MAX_GRID_X;
}

// The plans that are worth timing, with the likeliest first. It is empty if no tile fits.
std::vector<Choice> short_list(Problem p, TunedOptions options) {
    const unsigned processors = blocks_to_fill(SIZE_MAX, 1);
    std::vector<Choice> list;
    for (const Tiling &t : TILINGS) {
        if ((options.tile == Tile::ANY ? p.k <= t.longest_k : options.tile == t.name) &&
            fits(t, p)) {
            const std::vector<Choice> choices = choices_for(t, p, options.cut, processors);
            list.insert(list.end(), choices.begin(), choices.end());
        }
    }
    std::stable_sort(list.begin(), list.end(), has_less_work);
    if (!list.empty()) {
        const size_t affordable = std::clamp(static_cast<size_t>(WORK_OF_LIST / list.front().work),
                                             SHORTEST_LIST, LONGEST_LIST);
        list.resize(options.choice == Choosing::BY_RULE ? 1 : std::min(list.size(), affordable));
    }
    return list;
}

} // namespace
