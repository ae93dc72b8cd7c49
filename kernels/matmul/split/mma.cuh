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
template <typename Format> struct SliceStages {
    using Slice = PanelLayout<Format::PARTS, SLICE>;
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

// A thread copies eight values of each part of each panel. It has no branches, so that the compiler
// can spread it among the products: a narrow tile gets its one panel of B twice, and the slices
// past the end repeat the last.
template <typename Format> struct SliceLoader {
    using S = SliceStages<Format>;
    using Slice = typename S::Slice;
    unsigned row = threadIdx.x / 2, a_k = threadIdx.x % 2 * 8;
    unsigned b_k = threadIdx.x / 16, column = threadIdx.x % 16 * 8;
    const char *a, *b[2]; // the job's first panels
    unsigned last_slice;

    __device__ SliceLoader(SplitOperands<Format> operands, TileJob job)
        : a(operands.a.panel(job.a_panel, job.first_step)),
          b{operands.b.panel(job.b_panel, job.first_step),
            operands.b.panel(job.b_panel + (job.wide ? 1 : 0), job.first_step)},
          last_slice((job.end_step - job.first_step) * S::SLICES_IN_STEP - 1) {}

    __device__ static void copy_parts(char *to, const char *from) {
#pragma unroll
        for (unsigned part = 0; part < Format::PARTS; part++) {
            start_copy_or_clear<16>(to + part * Slice::PART_BYTES, from + part * Format::PART_BYTES,
                                    true);
        }
    }

    // `slice` counts from the start of the job.
    __device__ void copy(char *stages, unsigned slice) const {
        char *const stage = stages + slice % S::COUNT * S::BYTES;
        const unsigned wanted = min(slice, last_slice);
        const size_t step_bytes = size_t{wanted / S::SLICES_IN_STEP} * Format::PANEL_BYTES;
        const unsigned k = wanted % S::SLICES_IN_STEP * SLICE;
        copy_parts(stage + Slice::offset_in_a(row, a_k),
                   a + step_bytes + (Format::offset_in_a(row, a_k) ^ 2 * k));
#pragma unroll
        for (unsigned half = 0; half < 2; half++) {
            copy_parts(stage + (1 + half) * Slice::PANEL_BYTES + Slice::offset_in_b(b_k, column),
                       b[half] + step_bytes + (Format::offset_in_b(b_k, column) + k * LINE_BYTES));
        }
        close_copy_group();
    }
};

// A warp's 64x64. Its factors are read one round before they are used, so that the tensor cores do
// not wait for shared memory. In a narrow tile, half of the warps compute sums that are not stored.
template <typename Format> struct WarpTile {
    using Slice = typename SliceStages<Format>::Slice;
    static constexpr unsigned ROUNDS = WARP_SIDE / 16;

    unsigned top = this_warp() % 2 * WARP_SIDE;
    unsigned left = this_warp() / 2 * WARP_SIDE;
    unsigned a_offset = Slice::offset_in_a(top + this_lane() % 16, this_lane() / 16 * 8);
    unsigned b_offset =
        (1 + left / PANEL_WIDTH) * Slice::PANEL_BYTES +
        Slice::offset_in_b(this_lane() % 16, left % PANEL_WIDTH + this_lane() / 16 * 8);
    uint4 a[2][Format::PARTS] = {};      // 16 rows, for this round and the next
    uint4 b[ROUNDS][Format::PARTS] = {}; // 16 columns each

    __device__ void read_a(unsigned stage, unsigned i) {
        const unsigned at = stage + (a_offset ^ i / 2 * 32) + i % 2 * 16 * LINE_BYTES;
#pragma unroll
        for (unsigned part = 0; part < Format::PARTS; part++) {
            a[i % 2][part] = load_fragment(at + part * Slice::PART_BYTES);
        }
    }

    __device__ void read_b(unsigned stage, unsigned j) {
#pragma unroll
        for (unsigned part = 0; part < Format::PARTS; part++) {
            b[j][part] =
                load_fragment<true>(stage + (b_offset ^ j * 32) + part * Slice::PART_BYTES);
        }
    }

    // Adds the product of 16 rows and 32 columns. Its four sums are under way together.
    __device__ void add_product(float (&sums)[WARP_SIDE / 2], unsigned i, unsigned j) const {
        float products[4][4] = {};
#pragma unroll
        for (unsigned t = 0; t < TERMS<Format>; t++) {
            const Term of = term<Format>(t);
#pragma unroll
            for (unsigned block = 0; block < 4; block++) {
                const uint4 both = b[j + block / 2][of.b];
                mma_16x8x16<IS_HALVES<Format>>(products[block], a[i % 2][of.a],
                                               block % 2 == 0 ? uint2{both.x, both.y}
                                                              : uint2{both.z, both.w});
            }
        }
#pragma unroll
        for (unsigned e = 0; e < 16; e++) {
            sums[8 * j + e] += products[e / 4][e % 4];
        }
    }
};

template <typename Format>
__device__ inline void multiply_slices(const SplitProduct &product,
                                       SplitOperands<Format> operands) {
    using S = SliceStages<Format>;
    constexpr unsigned ROUNDS = WarpTile<Format>::ROUNDS;
    extern __shared__ __align__(1024) char shared[];
    const auto stage = [](unsigned slice) {
        return shared_address(shared) + slice % S::COUNT * S::BYTES;
    };
    const TileJob job = job_at(product.schedule, operands.a.steps, blockIdx.x);
    const SliceLoader<Format> loader(operands, job);
    for (unsigned slice = 0; slice < S::COUNT - 1; slice++) {
        loader.copy(shared, slice);
    }
    const unsigned stretches = stretches_of<Format>(job);
    unsigned slice = 0;
#pragma unroll 1
    for (unsigned stretch = 0; stretch < stretches; stretch++) {
        WarpTile<Format> tile;
        float sums[ROUNDS][WARP_SIDE / 2] = {};
        const unsigned end =
            slice + (job.end_step - job.first_step + stretch) / stretches * S::SLICES_IN_STEP;
        // A slice's last round is in registers, and is done while the next slice is read.
#pragma unroll 1
        for (; slice < end; slice++) {
            wait_for_copies<S::COUNT - 2>();
            __syncthreads();
            tile.read_a(stage(slice), 0);
#pragma unroll
            for (unsigned j = 0; j < ROUNDS; j += 2) {
                tile.add_product(sums[ROUNDS - 1], ROUNDS - 1, j);
                tile.read_b(stage(slice), j);
                tile.read_b(stage(slice), j + 1);
            }
            loader.copy(shared, slice + S::COUNT - 1);
#pragma unroll
            for (unsigned i = 0; i < ROUNDS - 1; i++) {
                tile.read_a(stage(slice), i + 1);
                tile.add_product(sums[i], i, 0);
                tile.add_product(sums[i], i, 2);
            }
        }
        tile.add_product(sums[ROUNDS - 1], ROUNDS - 1, 0);
        tile.add_product(sums[ROUNDS - 1], ROUNDS - 1, 2);
#pragma unroll
        for (unsigned i = 0; i < ROUNDS; i++) {
            if (job.wide || tile.left < PANEL_WIDTH) {
                store_sums<Format>(sums[i], product,
                                   {size_t{job.a_panel} * PANEL_WIDTH + tile.top + 16 * i,
                                    size_t{job.b_panel} * PANEL_WIDTH + tile.left, job.cut,
                                    stretch > 0});
            }
        }
    }
    wait_for_copies<0>();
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
