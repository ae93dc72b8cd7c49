// One block's work on a tile with a short side, from 8 to some 40. An element of the long operand
// then serves few multiply-adds, and tile.cuh would spend longer on transposing it. Here A stays as
// it is, and a thread takes four values of k at a time.
#pragma once

#include "../copies.cuh"
#include "shape.cuh"
#if BE_REAL_BYTES == 8
#include "patch_double.cuh"
#else
#include "narrow_float.cuh"
#endif

namespace {

template <unsigned... SIZES> struct NarrowShape : Patches<SIZES...> {
    using P = Patches<SIZES...>;
    static constexpr Method METHOD = Method::NARROW;

    // A slice's threads.
    static constexpr unsigned DOWN = P::M / P::PATCH_M, ACROSS = P::N / P::PATCH_N;
    static constexpr unsigned THREADS = DOWN * ACROSS * P::SLICES;
    static constexpr unsigned ROUND_K = 4 * P::SLICES;
    static_assert(DOWN % 2 == 0 && ACROSS % 2 == 0 && P::K % ROUND_K == 0);

    // Where k ends within a step, the rest is zeros. Leaving them out takes a loop of its own,
    // which is worth its registers only if a step is long.
    static constexpr bool TRIMS_LAST_STEP = P::K >= 32 && P::K >= 4 * ROUND_K;

    // The padding puts what a warp reads at once in different banks.
    static constexpr unsigned A_ROW_STRIDE = P::K + 4, A_K_STRIDE = 1;
    static constexpr unsigned B_START = P::M * A_ROW_STRIDE;
    static constexpr unsigned B_STRIDE = OF_DOUBLES ? P::N + 4 : P::N;
    static constexpr unsigned STAGE_ELEMENTS = B_START + P::K * B_STRIDE;
    static constexpr unsigned SHARED_BYTES =
        sizeof(be_real) * std::max(P::STAGES * STAGE_ELEMENTS, P::SLICES *P::M *P::N);
};

// The part of a matrix from some element on.
struct Corner {
    const be_real *origin;
    size_t stride;
    unsigned rows, columns;
};

// Starts to copy ROWS x COLUMNS, in pieces of WIDTH. What lies outside the matrix becomes zero.
template <unsigned THREADS, unsigned ROWS, unsigned COLUMNS, unsigned STRIDE, unsigned WIDTH>
__device__ inline void copy_corner(be_real *to, Corner from) {
    constexpr unsigned PIECES = COLUMNS / WIDTH, ROWS_AT_ONCE = THREADS / PIECES;
    static_assert(ROWS_AT_ONCE > 0, "the threads would not cover a row");
    const unsigned first_row = threadIdx.x / PIECES;
    const unsigned column = threadIdx.x % PIECES * WIDTH;
    if (THREADS % PIECES != 0 && first_row == ROWS_AT_ONCE) {
        return;
    }
    const be_real *source = from.origin + first_row * from.stride + column;
    const unsigned rows = column < from.columns ? from.rows : 0;
#pragma unroll
    for (unsigned i = 0; i < ROWS; i += ROWS_AT_ONCE) {
        if (i + ROWS_AT_ONCE <= ROWS || first_row + i < ROWS) {
            start_copy_or_clear<WIDTH * sizeof(be_real)>(to + (first_row + i) * STRIDE + column,
                                                         source, first_row + i < rows);
        }
        source += ROWS_AT_ONCE * from.stride;
    }
}

template <typename S, bool ALIGNED>
__device__ inline void copy_narrow_step(be_real *stage, Problem p, Job job, unsigned step) {
    if (step < job.steps) {
        const size_t k = size_t{job.first_step + step} * S::K;
        const unsigned depth = at_most(p.k - k, S::K);
        const Corner a = {p.a + job.row * p.k + k, p.k, at_most(p.m - job.row, S::M), depth};
        const Corner b = {p.b + k * p.n + job.column, p.n, depth, at_most(p.n - job.column, S::N)};
        if (p.k % PACKET_ELEMENTS == 0) {
            copy_corner<S::THREADS, S::M, S::K, S::A_ROW_STRIDE, PACKET_ELEMENTS>(stage, a);
        } else {
            copy_corner<S::THREADS, S::M, S::K, S::A_ROW_STRIDE, 1>(stage, a);
        }
        copy_corner<S::THREADS, S::K, S::N, S::B_STRIDE, PIECE_ELEMENTS<ALIGNED>>(
            stage + S::B_START, b);
    }
    close_copy_group();
}

template <typename S, bool ALIGNED> __device__ inline void multiply_narrow(Problem p, Job job) {
    extern __shared__ float4 stages[];
    be_real *const shared = reinterpret_cast<be_real *>(stages);
    const auto stage = [=](unsigned step) { return shared + step % S::STAGES * S::STAGE_ELEMENTS; };
#pragma unroll 1
    for (unsigned step = 0; step < S::STAGES - 1; step++) {
        copy_narrow_step<S, ALIGNED>(stage(step), p, job, step);
    }
    NarrowPatch<S> patch;
    const size_t last_k = size_t{job.first_step + job.steps - 1} * S::K;
    const unsigned last_depth = at_most(p.k - last_k, S::K);
    const bool ends_early = S::TRIMS_LAST_STEP && last_depth <= S::K - S::ROUND_K;
    const unsigned whole_steps = job.steps - ends_early;
#pragma unroll 1
    for (unsigned step = 0; step < whole_steps; step++) {
        wait_for_copies<S::STAGES - 2>();
        __syncthreads();
        copy_narrow_step<S, ALIGNED>(stage(step + S::STAGES - 1), p, job, step + S::STAGES - 1);
#pragma unroll
        for (unsigned k = 0; k < S::K; k += S::ROUND_K) {
            patch.add_four(stage(step), k + 4 * patch.slice);
        }
    }
    if (ends_early) {
        wait_for_copies<0>();
        __syncthreads();
#pragma unroll 1
        for (unsigned k = 4 * patch.slice; k < last_depth; k += S::ROUND_K) {
            patch.add_four(stage(whole_steps), k);
        }
    }
    if constexpr (S::SLICES == 1 && ALIGNED) {
        patch.store(job.window);
    } else {
        __syncthreads();
        patch.store({shared + patch.slice * S::M * S::N, S::N, S::M, S::N});
        store_sum_of_copies<S, S::SLICES, ALIGNED>(shared, job.window);
    }
}

} // namespace
