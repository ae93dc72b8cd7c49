// cuda_split's main kernel for any card from sm_80 on, by mma.sync.
//
// A block computes one tile of 128x256, and each of its eight warps 64x64. Panels come to shared
// memory in slices of 16 along k, so that several fit the 99 KiB of an RTX card. Tensor cores
// truncate as they add, so they sum only one slice, small products first, and the warp adds that to
// its own FP32 sums.
#pragma once

#include "../copies.cuh"
#include "schedule.cuh"

namespace {

constexpr unsigned MMA_THREADS = 256, MMA_SHARED_BYTES = 96 * 1024;
constexpr unsigned SLICE = 16, WARP_SIDE = 64;

// A stage has one slice of A's panel, and then of each of B's.
template <typename Format> struct Stages {
    using Slice = Layout<Format::PARTS, SLICE>;
    static constexpr unsigned BYTES = 3 * Slice::PANEL_BYTES, COUNT = MMA_SHARED_BYTES / BYTES;
    static constexpr unsigned SLICES_IN_STEP = Format::STEP / SLICE;
};

// d(16,8) += a(16,16) b(16,8).
template <bool OF_HALVES> __device__ inline void mma_16x8x16(float (&d)[4], uint4 a, uint2 b) {
#define BE_MMA(type)                                                                               \
    asm("mma.sync.aligned.m16n8k16.row.col.f32." type "." type ".f32 {%0, %1, %2, %3}, "           \
        "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"                                            \
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])                                           \
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y))
    if constexpr (OF_HALVES) {
        BE_MMA("f16");
    } else {
        BE_MMA("bf16");
    }
#undef BE_MMA
}

// A thread copies eight values of each part of each panel.
template <typename Format> struct SliceLoader {
    using Slice = typename Stages<Format>::Slice;
    SplitOperands<Format> operands;
    TileJob job;

    __device__ static void copy_parts(char *to, const char *from) {
#pragma unroll
        for (unsigned part = 0; part < Format::PARTS; part++) {
            start_copy_or_clear<16>(to + part * Slice::PART_BYTES, from + part * Format::PART_BYTES,
                                    true);
        }
    }

    // `slice` counts from the start of the job.
    __device__ void copy(char *stages, unsigned slice) const {
        const unsigned step = job.first_step + slice / Stages<Format>::SLICES_IN_STEP;
        if (step < job.end_step) {
            char *const stage = stages + slice % Stages<Format>::COUNT * Stages<Format>::BYTES;
            const unsigned k = slice % Stages<Format>::SLICES_IN_STEP * SLICE;
            const unsigned row = threadIdx.x / 2;
            const unsigned a_k = threadIdx.x % 2 * 8;
            copy_parts(stage + Slice::offset_in_a(row, a_k),
                       operands.a.panel(job.a_panel, step) + Format::offset_in_a(row, k + a_k));
            const unsigned b_k = threadIdx.x / 16;
            const unsigned column = threadIdx.x % 16 * 8;
#pragma unroll
            for (unsigned half = 0; half < 2; half++) {
                if (half == 0 || job.wide) {
                    copy_parts(stage + (1 + half) * Slice::PANEL_BYTES +
                                   Slice::offset_in_b(b_k, column),
                               operands.b.panel(job.b_panel + half, step) +
                                   Format::offset_in_b(k + b_k, column));
                }
            }
        }
        close_copy_group();
    }
};

// Each scheduler has one warp of either panel, so a narrow tile keeps them all at work.
struct WarpTile {
    float sums[WARP_SIDE / 16][WARP_SIDE / 2] = {};
    unsigned top = this_warp() % 2 * WARP_SIDE;
    unsigned left = this_warp() / 2 * WARP_SIDE;

    template <typename Format> __device__ void add_slice(unsigned stage) {
        using Slice = typename Stages<Format>::Slice;
        const unsigned b_panel = stage + (1 + left / PANEL_WIDTH) * Slice::PANEL_BYTES;
        const unsigned line = this_lane() % 16;
        const unsigned along = this_lane() / 16 * 8;
        uint2 b[Format::PARTS][WARP_SIDE / 8];
#pragma unroll
        for (unsigned j = 0; j < WARP_SIDE / 8; j += 2) {
            const unsigned at = Slice::offset_in_b(line, left % PANEL_WIDTH + 8 * j + along);
#pragma unroll
            for (unsigned part = 0; part < Format::PARTS; part++) {
                const uint4 both = load_fragment<true>(b_panel + at + part * Slice::PART_BYTES);
                b[part][j] = {both.x, both.y};
                b[part][j + 1] = {both.z, both.w};
            }
        }
#pragma unroll
        for (unsigned i = 0; i < WARP_SIDE / 16; i++) {
            uint4 a[Format::PARTS];
#pragma unroll
            for (unsigned part = 0; part < Format::PARTS; part++) {
                a[part] = load_fragment(stage + Slice::offset_in_a(top + 16 * i + line, along) +
                                        part * Slice::PART_BYTES);
            }
#pragma unroll
            for (unsigned j = 0; j < WARP_SIDE / 8; j++) {
                float product[4] = {};
#pragma unroll
                for (unsigned t = 0; t < TERMS<Format>; t++) {
                    const Term of = term<Format>(t);
                    mma_16x8x16<IS_HALVES<Format>>(product, a[of.a], b[of.b][j]);
                }
#pragma unroll
                for (unsigned e = 0; e < 4; e++) {
                    sums[i][4 * j + e] += product[e];
                }
            }
        }
    }
};

template <typename Format>
__device__ inline void multiply_slices(const SplitProduct &product, SplitOperands<Format> operands) {
    using S = Stages<Format>;
    extern __shared__ __align__(1024) char shared[];
    const TileJob job = job_at(product.schedule, operands.a.steps, blockIdx.x);
    const SliceLoader<Format> loader = {operands, job};
    for (unsigned slice = 0; slice < S::COUNT - 1; slice++) {
        loader.copy(shared, slice);
    }
    const unsigned stretches = stretches_of<Format>(job);
    unsigned slice = 0;
#pragma unroll 1
    for (unsigned stretch = 0; stretch < stretches; stretch++) {
        WarpTile tile;
        const bool has_columns = job.wide || tile.left < PANEL_WIDTH;
        const unsigned end =
            slice + (job.end_step - job.first_step + stretch) / stretches * S::SLICES_IN_STEP;
#pragma unroll 1
        for (; slice < end; slice++) {
            wait_for_copies<S::COUNT - 2>();
            __syncthreads();
            loader.copy(shared, slice + S::COUNT - 1);
            if (has_columns) {
                tile.add_slice<Format>(shared_address(shared) + slice % S::COUNT * S::BYTES);
            }
        }
#pragma unroll
        for (unsigned i = 0; i < WARP_SIDE / 16; i++) {
            if (has_columns) {
                store_sums<Format>(tile.sums[i], product,
                                   {size_t{job.a_panel} * PANEL_WIDTH + tile.top + 16 * i,
                                    size_t{job.b_panel} * PANEL_WIDTH + tile.left, job.cut,
                                    stretch > 0});
            }
        }
    }
}

__global__ void __launch_bounds__(MMA_THREADS, 1) multiply_by_mma(const SplitProduct product) {
    if constexpr (HAS_MMA) {
        const Verdict verdict = wait_for_verdict(product);
        if (verdict == Verdict::HALVES) {
            multiply_slices(product, product.halves);
        } else if (verdict == Verdict::THIRDS) {
            multiply_slices(product, product.thirds);
        }
    }
}

} // namespace
