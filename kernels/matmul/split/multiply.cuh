// cuda_split's main kernel: C = Ahi Bhi + Alo Bhi + Ahi Blo on the tensor cores.
//
// One block stays on each multiprocessor and works through tiles of 128x256. A producer thread
// keeps rings of panels in shared memory full, running ahead into the next tile. Two consumer
// warpgroups take 64 rows each. Tensor cores truncate as they add, so a consumer lets them sum only
// one step, small products first, and adds that to its own FP32 sums. While it does, the other
// consumer has the tensor cores.
#pragma once

#include "ring.cuh"

namespace {

constexpr unsigned WARPGROUP = 128;
constexpr unsigned CONSUMER_THREADS = 2 * WARPGROUP;
constexpr unsigned MULTIPLY_THREADS = CONSUMER_THREADS + WARPGROUP;
constexpr unsigned BAND_PANELS = 16;

// A wide tile takes two panels of B, and a narrow one takes one. The narrow ones come last, where
// they fill the end of the schedule best.
struct Schedule {
    unsigned rows;
    unsigned wide_columns;
    unsigned narrow_columns;

    __host__ __device__ unsigned tiles() const {
        return rows * (wide_columns + narrow_columns);
    }
};

struct Tile {
    unsigned a_panel, b_panel;
    bool wide;
};

__device__ inline Tile tile_at(Schedule s, unsigned index) {
    const unsigned wide_tiles = s.rows * s.wide_columns;
    const bool wide = index < wide_tiles;
    const TilePosition at = banded_position(wide ? index : index - wide_tiles, s.rows,
                                            wide ? s.wide_columns : s.narrow_columns, BAND_PANELS);
    return {at.row, wide ? 2 * at.column : 2 * s.wide_columns + at.column, wide};
}

__device__ inline void produce(Rings rings, SplitOperand a, SplitOperand b, Schedule schedule) {
    for (unsigned i = blockIdx.x; i < schedule.tiles(); i += gridDim.x) {
        const Tile tile = tile_at(schedule, i);
#pragma unroll 1
        for (unsigned step = 0; step < a.steps; step++) {
            rings.a.next().fill(a.panel(tile.a_panel, step));
            rings.b.next().fill(b.panel(tile.b_panel, step));
            if (tile.wide) {
                rings.b.next().fill(b.panel(tile.b_panel + 1, step));
            }
        }
    }
}

constexpr unsigned FRAGMENTS = STEP / 16;

// A step of A is used six times, so it is read into registers once. That leaves the bandwidth of
// shared memory to B.
struct Fragments {
    uint4 high[FRAGMENTS], low[FRAGMENTS];
};

__device__ inline Fragments load_a(Slot slot) {
    const unsigned lane = threadIdx.x % 32;
    const unsigned first = offset_in_half(threadIdx.x / 32 * 16 + lane % 16, lane / 16 * 8);
    slot.wait_until_full();
    Fragments a;
#pragma unroll
    for (unsigned i = 0; i < FRAGMENTS; i++) {
        const unsigned address = (slot.panel + first) ^ i * 32;
        a.high[i] = load_fragment(address);
        a.low[i] = load_fragment(address + HALF_BYTES);
    }
    return a;
}

__device__ inline void add_product(float (&sums)[64], const Fragments &a, Slot slot) {
    constexpr unsigned NEXT_FRAGMENT = 16 * LINE_BYTES / 16;
    const uint64_t b_high = describe_matrix(slot.panel, STEP * LINE_BYTES, 8 * LINE_BYTES);
    const uint64_t b_low = b_high + HALF_BYTES / 16;
    float product[64];
    slot.wait_until_full();
    mma_begin();
#pragma unroll
    for (unsigned i = 0; i < FRAGMENTS; i++) {
        mma_64x128x16(product, a.low[i], b_high + i * NEXT_FRAGMENT, i > 0);
        mma_64x128x16(product, a.high[i], b_low + i * NEXT_FRAGMENT, true);
    }
#pragma unroll
    for (unsigned i = 0; i < FRAGMENTS; i++) {
        mma_64x128x16(product, a.high[i], b_high + i * NEXT_FRAGMENT, true);
    }
    mma_commit();
    mma_wait(product);
    slot.release_by_warp();
#pragma unroll
    for (unsigned i = 0; i < 64; i++) {
        sums[i] += product[i];
    }
}

// Undoes the scaling, and writes this thread's part of the 128x128 of C where two panels meet.
__device__ inline void store_sums(const float (&sums)[64], Problem p, const Summary *rows,
                                  const Summary *columns, size_t a_panel, size_t b_panel) {
    const unsigned lane = threadIdx.x % 32;
    const size_t row = a_panel * PANEL_WIDTH + threadIdx.x / 32 * 16 + lane / 4;
    const size_t column = b_panel * PANEL_WIDTH + lane % 4 * 2;
    const float row_unscale[2] = {rows[row].unscale, rows[row + 8].unscale};
    float2 column_unscale[16];
#pragma unroll
    for (unsigned j = 0; j < 16; j++) {
        column_unscale[j] = {columns[column + 8 * j].unscale, columns[column + 8 * j + 1].unscale};
    }
    const bool in_pairs = p.n % 2 == 0 && (b_panel + 1) * PANEL_WIDTH <= p.n;
#pragma unroll
    for (unsigned r = 0; r < 2; r++) {
        if (row + 8 * r >= p.m) {
            continue;
        }
        float *to = p.c + (row + 8 * r) * p.n + column;
        const auto pair = [&](unsigned j) {
            return make_float2(sums[4 * j + 2 * r] * (row_unscale[r] * column_unscale[j].x),
                               sums[4 * j + 2 * r + 1] * (row_unscale[r] * column_unscale[j].y));
        };
        if (in_pairs) {
#pragma unroll
            for (unsigned j = 0; j < 16; j++) {
                *reinterpret_cast<float2 *>(to + 8 * j) = pair(j);
            }
        } else {
            const int room = static_cast<int>(p.n) - static_cast<int>(column);
#pragma unroll
            for (int j = 0; j < 16; j++) {
                if (8 * j < room) {
                    to[8 * j] = pair(j).x;
                }
                if (8 * j + 1 < room) {
                    to[8 * j + 1] = pair(j).y;
                }
            }
        }
    }
}

__device__ inline void consume(Rings rings, Problem p, SplitOperand a, SplitOperand b,
                               Schedule schedule) {
    for (unsigned i = blockIdx.x; i < schedule.tiles(); i += gridDim.x) {
        const Tile tile = tile_at(schedule, i);
        float left[64] = {};
        float right[64] = {};
#pragma unroll 1
        for (unsigned step = 0; step < a.steps; step++) {
            const Slot a_slot = rings.a.next();
            const Fragments fragments = load_a(a_slot);
            add_product(left, fragments, rings.b.next());
            // Only now are the fragments sure to have been read. An arrival does not wait for
            // earlier loads, and the copy engine can refill the slot before they are served.
            a_slot.release_by_thread();
            if (tile.wide) {
                add_product(right, fragments, rings.b.next());
            }
        }
        store_sums(left, p, a.summaries, b.summaries, tile.a_panel, tile.b_panel);
        if (tile.wide) {
            store_sums(right, p, a.summaries, b.summaries, tile.a_panel, tile.b_panel + 1);
        }
    }
}

__global__ void __launch_bounds__(MULTIPLY_THREADS, 1)
    multiply_halves(Problem p, SplitOperand a, SplitOperand b, Schedule schedule) {
    if constexpr (ON_HOPPER) {
        extern __shared__ __align__(1024) char shared[];
        const Rings rings(shared_address(shared));
        if (threadIdx.x == 0) {
            rings.a.init(CONSUMER_THREADS);
            rings.b.init(CONSUMER_THREADS / 32);
            publish_barriers();
        }
        __syncthreads();
        wait_for_previous_kernel();
        let_next_kernel_start();

        // The shuffle shows the compiler that a whole warp takes the same branch.
        const unsigned warpgroup = __shfl_sync(ALL_LANES, threadIdx.x / WARPGROUP, 0);
        // The producers give up their registers: a consumer thread holds 128 sums, 64 products and
        // 32 registers of A.
        if (warpgroup == 2) {
            shrink_registers_to<24>();
            if (threadIdx.x == CONSUMER_THREADS) {
                produce(rings, a, b, schedule);
            }
        } else {
            grow_registers_to<240>();
            consume(rings, p, a, b, schedule);
        }
    }
}

} // namespace
