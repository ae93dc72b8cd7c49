// Jacobi's method with several steps in each pass over memory, by streaming with overlapped tiles
// (Nguyen et al., SC 2010). A warp walks down a strip of 128 columns, four to a lane. Each row that
// it loads goes through all the steps in registers, and each step is one row behind the last. A
// step spoils one cell at each side of the tile, so tiles overlap by as many cells as there are
// steps.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../../baselines/jacobi/grids.h"
#include "../block_scan.cuh"
#include "../launch.cuh"

#include <algorithm>

constexpr unsigned WARPS = 4, BLOCKS_PER_MULTIPROCESSOR = 3, WAVES = 4;
constexpr unsigned CELLS = 4, STRIP = CELLS * LANES;
constexpr unsigned MOST_STEPS = 48 / sizeof(be_real); // as many as the registers hold
constexpr unsigned ROWS_AHEAD = 2;
constexpr size_t LEAST_HEIGHT = 8;

// A lane's part of a row.
struct alignas(16) Cells {
    be_real at[CELLS];
};

// Rows and columns are signed, since a tile's margin may lie outside the grid.
struct Tiling {
    int64_t m, n;
    int64_t height, strips, tiles;
};

// One step, between the arrival of one row and of the next.
struct Step {
    Cells last;
    Cells sums; // of the last row's cells and their neighbours, but for those below

    // Takes a row, and returns the row above it one step later. Bit c of `fixed` says that cell c
    // of that row is on the border.
    __device__ Cells advance(Cells row, unsigned fixed) {
        Cells above;
#pragma unroll
        for (unsigned c = 0; c < CELLS; c++) {
            const be_real mean = static_cast<be_real>(0.2) * (sums.at[c] + row.at[c]);
            above.at[c] = (fixed >> c & 1) == 1 ? last.at[c] : mean;
        }
        const be_real left = __shfl_up_sync(ALL_LANES, row.at[3], 1);
        const be_real right = __shfl_down_sync(ALL_LANES, row.at[0], 1);
        const be_real first_two = row.at[0] + row.at[1];
        const be_real last_two = row.at[2] + row.at[3];
        sums = {{last.at[0] + first_two + left, last.at[1] + first_two + row.at[2],
                 last.at[2] + last_two + row.at[1], last.at[3] + last_two + right}};
        last = row;
        return above;
    }
};

// A lane's view of its warp's strip of columns.
struct Strip {
    int64_t left;
    int loaded[CELLS]; // the columns that it loads, from `left`
    unsigned end;      // of the columns that the warp stores
    unsigned fixed = 0;

    // The border never changes, so what lies outside it has no effect, and any cell will do.
    __device__ Strip(int64_t left, int64_t n, unsigned margin)
        : left(left), end(static_cast<unsigned>(min(n - left, int64_t{STRIP - margin}))) {
#pragma unroll
        for (unsigned c = 0; c < CELLS; c++) {
            const int64_t column = left + this_lane() * CELLS + c;
            loaded[c] = static_cast<int>(min(max(column, int64_t{0}), n - 1) - left);
            fixed |= column == 0 || column == n - 1 ? 1U << c : 0;
        }
    }

    __device__ Cells load(const be_real *row) const {
        Cells cells;
#pragma unroll
        for (unsigned c = 0; c < CELLS; c++) {
            cells.at[c] = __ldg(row + left + loaded[c]);
        }
        return cells;
    }

    // It goes through shared memory, so that neighbouring lanes write neighbouring cells.
    __device__ void store(be_real *row, unsigned margin, Cells cells) const {
        __shared__ Cells strips[WARPS][LANES + ceil_div(MOST_STEPS, CELLS)];
        Cells *strip = strips[this_warp()];
        __syncwarp();
        strip[this_lane()] = cells;
        __syncwarp();
        const unsigned first = margin + this_lane();
#pragma unroll
        for (unsigned c = 0; c < CELLS; c++) {
            const be_real cell = reinterpret_cast<const be_real *>(strip)[first + c * LANES];
            if (first + c * LANES < end) {
                (row + left + first)[c * LANES] = cell;
            }
        }
    }
};

// A warp's way down its tile, ROWS_AHEAD rows at a time.
template <unsigned STEPS> struct Walk {
    const be_real *from;
    be_real *to;
    int64_t m, n, top, bottom;
    Strip strip;
    int64_t row = top - STEPS; // the next to go through the steps
    Step steps[STEPS] = {};
    Cells coming[ROWS_AHEAD] = {};

    __device__ Cells load_nearest(int64_t wanted) const {
        return strip.load(from + min(max(wanted, int64_t{0}), m - 1) * n);
    }

    __device__ bool is_clear_of_top_and_bottom() const {
        return row > STEPS && row + 2 * ROWS_AHEAD < m;
    }

    template <bool AT_BORDER> __device__ void go_on() {
#pragma unroll
        for (Cells &next : coming) {
            Cells cells = next;
            next = AT_BORDER ? load_nearest(row + ROWS_AHEAD)
                             : strip.load(from + (row + ROWS_AHEAD) * n);
            // Step s gives the row that is s + 1 above this one.
            const auto step_of = [&](int64_t border) {
                const auto s = static_cast<uint64_t>(row - 1 - border);
                return s < STEPS ? 1U << s : 0;
            };
            const unsigned border_rows = step_of(0) | step_of(m - 1);
#pragma unroll
            for (unsigned s = 0; s < STEPS; s++) {
                const unsigned fixed = strip.fixed | (0 - (border_rows >> s & 1));
                cells = steps[s].advance(cells, AT_BORDER ? fixed : 0);
            }
            if (row - STEPS >= top && row - STEPS < bottom) {
                strip.store(to + (row - STEPS) * n, STEPS, cells);
            }
            row++;
        }
    }
};

template <unsigned STEPS>
static __global__ void __launch_bounds__(WARPS *LANES, BLOCKS_PER_MULTIPROCESSOR)
    relax(const be_real *from, be_real *to, Tiling tiling) {
    // The shuffle shows the compiler that a whole warp takes the same branches.
    const int64_t tile = int64_t{blockIdx.x} * WARPS + __shfl_sync(ALL_LANES, this_warp(), 0);
    if (tile >= tiling.tiles) {
        return;
    }
    const int64_t top = tile / tiling.strips * tiling.height;
    const int64_t bottom = min(top + tiling.height, tiling.m);
    const int64_t left = tile % tiling.strips * (STRIP - 2 * STEPS) - STEPS;
    const bool is_clear_of_sides = left > 0 && left + STRIP < tiling.n;
    Walk<STEPS> walk = {from, to, tiling.m, tiling.n, top, bottom, Strip(left, tiling.n, STEPS)};
#pragma unroll
    for (unsigned k = 0; k < ROWS_AHEAD; k++) {
        walk.coming[k] = walk.load_nearest(walk.row + k);
    }
    while (walk.row - STEPS < bottom) {
        if (is_clear_of_sides && walk.is_clear_of_top_and_bottom()) {
            walk.template go_on<false>();
        } else {
            walk.template go_on<true>();
        }
    }
}

// Tall tiles waste the fewest rows, so there are only as many as fill the card a few times.
static Tiling tiling_for(size_t m, size_t n, size_t steps) {
    const size_t strips = ceil_div(n, STRIP - 2 * steps);
    const size_t warps = blocks_to_fill(SIZE_MAX, WAVES * BLOCKS_PER_MULTIPROCESSOR) * WARPS;
    const size_t height = std::max(ceil_div(m, std::max(warps / strips, size_t{1})), LEAST_HEIGHT);
    return {static_cast<int64_t>(m), static_cast<int64_t>(n), static_cast<int64_t>(height),
            static_cast<int64_t>(strips), static_cast<int64_t>(strips * ceil_div(m, height))};
}

template <unsigned STEPS = MOST_STEPS> static auto kernel_for(size_t steps) {
    if constexpr (STEPS == 1) {
        return relax<1>;
    } else {
        return steps == STEPS ? relax<STEPS> : kernel_for<STEPS - 1>(steps);
    }
}

static size_t passes(const be_call *call) {
    return ceil_div(call->dims[2], MOST_STEPS);
}

static size_t workspace_bytes(const be_call *call) {
    return passes(call) > 1 ? spare_grid_bytes(call) : 0;
}

static be_status run(const be_call *call) {
    const size_t count = passes(call);
    for (size_t pass = 0; pass < count; pass++) {
        const size_t steps = (call->dims[2] + pass) / count; // these add up to all the steps
        const Tiling tiling = tiling_for(call->dims[0], call->dims[1], steps);
        const auto blocks =
            static_cast<unsigned>(ceil_div(static_cast<size_t>(tiling.tiles), WARPS));
        kernel_for(steps)<<<blocks, WARPS * LANES>>>(grid_before(call, pass, count),
                                                     grid_after(call, pass, count), tiling);
    }
    return launched();
}

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "jacobi",
             .summary = "several steps in each pass, in registers",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .any_real = true},
    BE_CODE(.workspace_bytes = workspace_bytes, .run = run),
};
