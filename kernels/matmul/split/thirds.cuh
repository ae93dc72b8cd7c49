// The kernel that gives the verdict. If that is for Thirds, it also splits A and B again.
#pragma once

#include <cuda_bf16.h>

#include "prepare.cuh"

namespace {

__device__ inline void store_thirds(Four four, Four unscale, char *address) {
    float rest[4];
#pragma unroll
    for (unsigned i = 0; i < 4; i++) {
        rest[i] = four.at[i] * (1 / unscale.at[i]) * Thirds::EXTRA_SCALE;
    }
#pragma unroll
    for (unsigned part = 0; part < Thirds::PARTS; part++) {
        struct alignas(8) {
            __nv_bfloat16 at[4];
        } parts;
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            parts.at[i] = __float2bfloat16_rn(rest[i]);
            rest[i] -= __bfloat162float(parts.at[i]);
        }
        *reinterpret_cast<uint2 *>(address + part * Thirds::PART_BYTES) =
            *reinterpret_cast<uint2 *>(&parts);
    }
}

// Calls split(row, column) for every fourth column, with the work dealt out over the grid.
template <typename Split>
__device__ inline void for_each_four(size_t rows, size_t columns, Split split) {
    const auto fours = static_cast<unsigned>(ceil_div(columns, 4));
    const unsigned threads = gridDim.x * blockDim.x;
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned four = thread % fours;
    for (size_t row = thread / fours; row < rows;) {
        split(row, 4 * four);
        four += threads % fours;
        row += threads / fours + (four >= fours ? 1 : 0);
        four -= four >= fours ? fours : 0;
    }
}

__device__ inline Four load_any_four(const float *row, size_t first, size_t length) {
    return length % 4 == 0 ? load_four<true>(row, first, length)
                           : load_four<false>(row, first, length);
}

constexpr unsigned THIRDS_THREADS = 512, THIRDS_RESIDENT = 3;

__global__ void __launch_bounds__(THIRDS_THREADS, resident_blocks(THIRDS_THREADS, THIRDS_RESIDENT))
    judge_and_split_again(Problem p, SplitOperands<Thirds> out, Findings *findings,
                          bool counts_terms) {
    __shared__ Verdict verdict;
    let_next_kernel_start();
    wait_for_previous_kernel();
    if (threadIdx.x == 0) {
        verdict = judge(p, findings->rows, findings->columns, counts_terms);
        if (blockIdx.x == 0) {
            findings->verdict = verdict;
            findings->is_plain = verdict == Verdict::PLAIN;
        }
    }
    __syncthreads();
    if (verdict != Verdict::THIRDS) {
        return;
    }
    const size_t padded_k = size_t{out.a.steps} * Thirds::STEP;
    for_each_four(p.m, padded_k, [&](size_t row, unsigned k) {
        const float unscale = out.a.summaries[row].unscale;
        store_thirds(load_any_four(p.a + row * p.k, k, p.k), {unscale, unscale, unscale, unscale},
                     out.a.place_in_a(row, k));
    });
    for_each_four(padded_k, p.n, [&](size_t k, unsigned column) {
        const Summary *s = out.b.summaries + column;
        store_thirds(load_any_four(p.b + k * p.n, column, k < p.k ? p.n : 0),
                     {s[0].unscale, s[1].unscale, s[2].unscale, s[3].unscale},
                     out.b.place_in_b(static_cast<unsigned>(k), column));
    });
}

} // namespace
