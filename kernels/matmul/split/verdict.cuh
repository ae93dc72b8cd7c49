// Decides, from the summaries and before any product is formed, how C is computed. docs/kernels.md
// derives the bounds.
#pragma once

#include "../../overlap.cuh"
#include "../../warp.cuh"
#include "panels.cuh"

namespace {

// Scaling puts the largest magnitude in [2^14, 2^15), as high as FP16 can round it without
// overflow. The bounds rest on these limits.
constexpr int TOP_EXPONENT = 14;
constexpr float SIGNIFICANT = 0x1p-10f;
constexpr float FULL_PRECISION = 0x1p-2f; // below it, the low half runs out of exponents
constexpr float SMALLEST_NORMAL_HALF = 0x1p-14f;
constexpr size_t LONGEST_DEFICIT = size_t{1} << 24; // the largest k at which it fits 32 bits

// As integers, magnitudes keep their order, and Inf and NaN come above all the others.
__device__ inline unsigned magnitude(float x) {
    return __float_as_uint(fabsf(x));
}

// A float's bits are a lower bound of its logarithm, since 1 + f is at least 2^f.
__device__ inline unsigned deficit_of(float size) {
    return (127 + TOP_EXPONENT + 1) * 8 - (__float_as_uint(size) >> 20);
}

// The worst figures among A's rows or B's columns. Floats are kept as their bits.
struct Worst {
    unsigned least_unscale = ~0U, most_unscale = 0;
    unsigned significant = ~0U, deficit = 0, lossy = 0, least = ~0U;
    unsigned long long all_significant = 0;
};

enum class Verdict { HALVES, THIRDS, PLAIN };

struct Findings {
    Worst rows, columns;
    Verdict verdict = Verdict::PLAIN;
    bool is_plain = true; // the same, as cuda_tuned's gate
};

constexpr unsigned SURVEY_THREADS = 256;

// One thread for each row in the first `row_blocks`, and then one for each column.
__global__ void __launch_bounds__(SURVEY_THREADS)
    survey(Problem p, SplitOperands<Halves> operands, unsigned row_blocks, Findings *findings) {
    const bool of_rows = blockIdx.x < row_blocks;
    const size_t i = size_t{blockIdx.x - (of_rows ? 0 : row_blocks)} * SURVEY_THREADS + threadIdx.x;
    let_next_kernel_start();
    wait_for_previous_kernel();
    const Summary s =
        i < (of_rows ? p.m : p.n) ? (of_rows ? operands.a : operands.b).summaries[i] : Summary{};
    // A row of zeros gives zeros in any format.
    const bool counts = s.significant != 0 || s.lossy != 0 || isinf(s.unscale);
    const unsigned unscale = magnitude(s.unscale);
    const Worst found = {warp_min(counts ? unscale : ~0U),
                         warp_max(unscale),
                         warp_min(counts ? s.significant : ~0U),
                         warp_max(s.deficit),
                         warp_max(s.lossy),
                         warp_min(counts ? s.least : ~0U),
                         warp_sum<unsigned long long>(s.significant)};
    if (this_lane() == 0) {
        Worst &worst = of_rows ? findings->rows : findings->columns;
        atomicMin(&worst.least_unscale, found.least_unscale);
        atomicMax(&worst.most_unscale, found.most_unscale);
        atomicMin(&worst.significant, found.significant);
        atomicMax(&worst.deficit, found.deficit);
        atomicMax(&worst.lossy, found.lossy);
        atomicMin(&worst.least, found.least);
        atomicAdd(&worst.all_significant, found.all_significant);
    }
}

// Any long random row has a few lossy elements, so their mere presence cannot be the test. One is
// off by at most 2^-25 and meets a factor below 2^15: it costs at most 2^-10. A row and a column
// are both significant in at least `shared` places, and the mean of their products there is no less
// than the geometric mean. That bounds sum |a b| from below, and the loss must be within 2^-23 of
// it.
__device__ inline bool halves_hold(Worst rows, Worst columns, size_t k) {
    const float lossy = static_cast<float>(rows.lossy) + columns.lossy;
    if (lossy == 0) {
        return true;
    }
    const long long places = 0LL + rows.significant + columns.significant - k;
    if (places <= 0 || k > LONGEST_DEFICIT) {
        return false;
    }
    const auto shared = static_cast<float>(min(places, static_cast<long long>(k)));
    const float binades = (static_cast<float>(rows.deficit) + columns.deficit) / 8;
    return lossy * 0x1p-10f <= 0x1p-23f * shared * exp2f(30 - binades / shared);
}

// Scaling must leave every element a normal float, and the last bit of every product one too.
__device__ inline bool thirds_hold(Worst rows, Worst columns) {
    const int a = static_cast<int>(rows.least >> 23) - 127;
    const int b = static_cast<int>(columns.least >> 23) - 127;
    return min(a, b) >= -126 && a + b + 2 * (33 - 23) >= -126;
}

// A split costs a few roundings however many terms a sum has, while the error of plain FP32 grows
// with their number. These are the fewest at which each format is the more accurate.
constexpr float HALVES_FROM_TERMS = 192, THIRDS_FROM_TERMS = 24;

__device__ inline Verdict judge(Problem p, Worst rows, Worst columns, bool counts_terms) {
    const auto product = [](unsigned x, unsigned y) {
        return __uint_as_float(x) * __uint_as_float(y);
    };
    // Where an operand is all zeros, its least is NaN.
    if (product(rows.least_unscale, columns.least_unscale) == 0 ||
        !(product(rows.most_unscale, columns.most_unscale) < INFINITY)) {
        return Verdict::PLAIN;
    }
    const float terms = counts_terms ? static_cast<float>(rows.all_significant) / p.m / p.k *
                                           (static_cast<float>(columns.all_significant) / p.n)
                                     : INFINITY;
    if (terms >= HALVES_FROM_TERMS && halves_hold(rows, columns, p.k)) {
        return Verdict::HALVES;
    }
    return terms >= THIRDS_FROM_TERMS && thirds_hold(rows, columns) ? Verdict::THIRDS
                                                                    : Verdict::PLAIN;
}

} // namespace
