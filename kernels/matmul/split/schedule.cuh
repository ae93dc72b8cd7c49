// What both of cuda_split's main kernels share: which block computes what, and how sums reach C.
#pragma once

#include "../tuned/plan.cuh"
#include "verdict.cuh"

namespace {

constexpr unsigned BAND_PANELS = 16;

// A wide tile takes two panels of B, and a narrow one takes one. The narrow ones come last, where
// they fill the end of the schedule best. When tiles are too few to fill the card, k is cut, and
// each cut is written to a matrix of its own.
struct Schedule {
    unsigned rows;
    unsigned wide_columns;
    unsigned narrow_columns;
    unsigned cuts;

    __host__ __device__ unsigned jobs() const {
        return rows * (wide_columns + narrow_columns) * cuts;
    }
};

// The arguments of a main kernel.
struct SplitProduct {
    Problem p;
    SplitOperands<Halves> halves;
    SplitOperands<Thirds> thirds;
    Schedule schedule;
    float *results; // C, or the matrices of the cuts
    const Findings *findings;
};

struct TileJob {
    unsigned a_panel, b_panel;
    bool wide;
    unsigned cut, first_step, end_step;
};

__device__ inline unsigned start_of_piece(unsigned length, unsigned piece, unsigned pieces) {
    return length / pieces * piece + min(piece, length % pieces);
}

__device__ inline TileJob job_at(Schedule s, unsigned steps, unsigned index) {
    const unsigned wide_jobs = s.rows * s.wide_columns * s.cuts;
    const bool wide = index < wide_jobs;
    const unsigned columns = wide ? s.wide_columns : s.narrow_columns;
    const unsigned within = wide ? index : index - wide_jobs;
    const unsigned cut = within / (s.rows * columns);
    const TilePosition at =
        banded_position(within % (s.rows * columns), s.rows, columns, BAND_PANELS);
    return {at.row,
            wide ? 2 * at.column : 2 * s.wide_columns + at.column,
            wide,
            cut,
            start_of_piece(steps, cut, s.cuts),
            start_of_piece(steps, cut + 1, s.cuts)};
}

// Thirds also serve sums of few terms, where the additions are most of the error. So they add a
// job up in several stretches, and then add those together in C.
template <typename Format> __device__ inline unsigned stretches_of(TileJob job) {
    return IS_HALVES<Format> ? 1 : min(max((job.end_step - job.first_step) / 4, 1U), 4U);
}

template <typename Format> __device__ inline float unscaled(float sum, float row, float column) {
    if constexpr (IS_HALVES<Format>) {
        return sum * (row * column);
    } else { // no order of these keeps within a float's range
        constexpr double EXTRA = 1 / (double{Thirds::EXTRA_SCALE} * Thirds::EXTRA_SCALE);
        return static_cast<float>(sum * (EXTRA * row * column));
    }
}

// Where a warp's 16 rows of sums belong.
struct Destination {
    size_t row, column;
    unsigned cut;
    bool adds; // to what an earlier stretch has left
};

// Undoes the scaling, and writes blocks of 16 x 8 to C. As the tensor cores leave them, lane l has
// row l / 4 + 8 r and column 8 j + 2 (l % 4) + c in sums[4 j + 2 r + c].
template <typename Format, unsigned COUNT>
__device__ inline void store_sums(const float (&sums)[COUNT], const SplitProduct &product,
                                  Destination at) {
    constexpr int BLOCKS = COUNT / 4;
    const Problem &p = product.p;
    const Summary *rows = product.halves.a.summaries;
    const Summary *columns = product.halves.b.summaries;
    const size_t row = at.row + this_lane() / 4;
    const size_t column = at.column + this_lane() % 4 * 2;
    const float row_unscale[2] = {rows[row].unscale, rows[row + 8].unscale};
    float2 column_unscale[BLOCKS];
#pragma unroll
    for (int j = 0; j < BLOCKS; j++) {
        column_unscale[j] = {columns[column + 8 * j].unscale, columns[column + 8 * j + 1].unscale};
    }
    const bool adds = !IS_HALVES<Format> && at.adds;
    const bool in_pairs = p.n % 2 == 0 && at.column + 8 * BLOCKS <= p.n;
#pragma unroll
    for (unsigned r = 0; r < 2; r++) {
        if (row + 8 * r >= p.m) {
            continue;
        }
        float *to = product.results + (at.cut * p.m + row + 8 * r) * p.n + column;
        const auto pair = [&](int j) {
            return make_float2(
                unscaled<Format>(sums[4 * j + 2 * r], row_unscale[r], column_unscale[j].x),
                unscaled<Format>(sums[4 * j + 2 * r + 1], row_unscale[r], column_unscale[j].y));
        };
        if (in_pairs) {
            float2 earlier[BLOCKS];
#pragma unroll
            for (int j = 0; j < BLOCKS; j++) {
                earlier[j] = adds ? *reinterpret_cast<float2 *>(to + 8 * j) : float2{};
            }
#pragma unroll
            for (int j = 0; j < BLOCKS; j++) {
                const float2 sum = pair(j);
                *reinterpret_cast<float2 *>(to + 8 * j) =
                    adds ? float2{earlier[j].x + sum.x, earlier[j].y + sum.y} : sum;
            }
        } else {
            const int room = static_cast<int>(p.n) - static_cast<int>(column);
            const auto put = [&](int i, float sum) {
                if (i < room) {
                    to[i] = adds ? to[i] + sum : sum;
                }
            };
#pragma unroll
            for (int j = 0; j < BLOCKS; j++) {
                put(8 * j, pair(j).x);
                put(8 * j + 1, pair(j).y);
            }
        }
    }
}

// Lane l's value i changes places with value l / 4 of lane 4 i + l % 4.
__device__ inline void transpose_among_lanes(float (&values)[8]) {
#pragma unroll
    for (unsigned bit = 1; bit < 8; bit *= 2) {
        const bool is_upper = (this_lane() & 4 * bit) != 0;
#pragma unroll
        for (unsigned i = 0; i < 8; i++) {
            if ((i & bit) == 0) {
                const float given = is_upper ? values[i] : values[i + bit];
                const float taken = __shfl_xor_sync(ALL_LANES, given, 4 * bit);
                values[i] = is_upper ? taken : values[i];
                values[i + bit] = is_upper ? values[i + bit] : taken;
            }
        }
    }
}

// The same for halves, where C's rows do not start on packets. A store that fills only part of a
// memory sector is slow, so the lanes exchange their sums, and each store is a run of 32 in one
// row.
template <unsigned COUNT>
__device__ inline void store_sums_in_runs(const float (&sums)[COUNT], const SplitProduct &product,
                                          Destination at) {
    const Problem &p = product.p;
    const unsigned lane = this_lane();
    const size_t column = at.column + lane / 8 * 8 + lane % 4 * 2 + lane / 4 % 2;
    float column_unscale[COUNT / 16];
#pragma unroll
    for (unsigned run = 0; run < COUNT / 16; run++) {
        column_unscale[run] = product.halves.b.summaries[column + LANES * run].unscale;
    }
#pragma unroll
    for (unsigned r = 0; r < 2; r++) {
        const size_t top = at.row + 8 * r;
        const int rows_left = static_cast<int>(p.m) - static_cast<int>(top);
        float row_unscale[8];
#pragma unroll
        for (unsigned row = 0; row < 8; row++) {
            row_unscale[row] = product.halves.a.summaries[top + row].unscale;
        }
#pragma unroll
        for (unsigned run = 0; run < COUNT / 16; run++) {
            float values[8];
#pragma unroll
            for (unsigned i = 0; i < 8; i++) {
                values[i] = sums[4 * (4 * run + i / 2) + 2 * r + i % 2];
            }
            transpose_among_lanes(values);
            const int rows = column + LANES * run < p.n ? rows_left : 0;
            float *to = product.results + (at.cut * p.m + top) * p.n + column + LANES * run;
#pragma unroll
            for (int row = 0; row < 8; row++, to += p.n) {
                if (row < rows) {
                    *to = unscaled<Halves>(values[row], row_unscale[row], column_unscale[run]);
                }
            }
        }
    }
}

// For the start of a main kernel. Those after it may read the verdict at once.
__device__ inline Verdict wait_for_verdict(const SplitProduct &product) {
    wait_for_previous_kernel();
    let_next_kernel_start();
    // The shuffle shows the compiler that a whole warp takes the same branch.
    return static_cast<Verdict>(
        __shfl_sync(ALL_LANES, static_cast<int>(product.findings->verdict), 0));
}

constexpr unsigned CUT_THREADS = 256;

template <typename Value>
__global__ void __launch_bounds__(CUT_THREADS)
    add_cuts(Value *c, const Value *cuts, size_t values, unsigned count, const Findings *findings) {
    const size_t i = size_t{blockIdx.x} * CUT_THREADS + threadIdx.x;
    let_next_kernel_start();
    const bool is_wanted = i < values && !*Gate{&findings->is_plain};
    wait_for_previous_kernel();
    if (is_wanted) {
        Value sum = cuts[i];
#pragma unroll 4
        for (unsigned cut = 1; cut < count; cut++) {
            sum = sum + cuts[cut * values + i];
        }
        c[i] = sum;
    }
}

} // namespace
