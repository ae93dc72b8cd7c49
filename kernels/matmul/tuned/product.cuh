// cuda_tuned's product, for any problem.
#pragma once

#include "choice.cuh"

namespace {

be_status tuned_applies(Problem p, TunedOptions options = {}) {
    if (options.tile > std::size(TILINGS)) {
        return be_fail(BE_UNSUPPORTED, "this tile is not written for double");
    }
    const Tiling &first = TILINGS[options.tile == ANY_TILE ? 0 : options.tile - 1];
    BE_TRY(grid_fits(ceil_div(p.m, first.m) * ceil_div(p.n, first.n)));
    if (ceil_div(p.k, first.k) > MAX_GRID_X) {
        return be_fail(BE_UNSUPPORTED, "k is over the limit of %zu", MAX_GRID_X * first.k);
    }
    if (choose(p, options).tiling == nullptr) {
        return be_fail(BE_UNSUPPORTED,
                       "the tile needs more than the card's %zu bytes of shared memory",
                       this_card().shared_bytes);
    }
    return BE_OK;
}

size_t tuned_workspace_bytes(Problem p, TunedOptions options = {}) {
    const Choice choice = choose(p, options);
    return partial_bytes(*choice.tiling, choice.plan);
}

be_status tuned_product(Problem p, void *workspace, TunedOptions options = {},
                        Gate gate = nullptr) {
    const Choice choice = choose(p, options);
    return choice.tiling->launch(p, choice.plan, static_cast<be_real *>(workspace), gate);
}

} // namespace
