// Brings A and B into shared memory for a tile of tile.cuh, and transposes floats of A on the way.
#pragma once

#include <type_traits>

#include "../copies.cuh"
#include "shape.cuh"

namespace {

// Offsets that change at run time are kept in bytes, which saves a shift at each use.
template <typename Real> __device__ inline Real *add_bytes(Real *pointer, size_t bytes) {
    using Byte = std::conditional_t<std::is_const_v<Real>, const char, char>;
    return reinterpret_cast<Real *>(reinterpret_cast<Byte *>(pointer) + bytes);
}

// One thread's share of copying steps into shared memory.
//
// The main loop needs no bounds tests. What lies past the edge of A or B only feeds sums that are
// never stored, so any values will do: A repeats its last row, and B is not copied. And when K does
// not divide k, the short step is the first, not the last.
template <typename S, bool ALIGNED> struct Loader {
    static constexpr unsigned A_ROWS_AT_ONCE = S::THREADS / 8;
    static constexpr unsigned A_ROWS = S::M / A_ROWS_AT_ONCE;
    // Eight threads copy a run of a row. Each takes a float, a packet of doubles, or if k is odd,
    // two doubles that are eight apart.
    static constexpr unsigned A_RUN = OF_DOUBLES ? 16 : 8;
    static constexpr unsigned A_COPIES = A_ROWS * S::K / A_RUN;
    static constexpr unsigned B_ELEMENTS = PIECE_ELEMENTS<ALIGNED>;
    static constexpr unsigned B_THREADS_PER_ROW = S::N / B_ELEMENTS;
    static constexpr unsigned B_ROWS_AT_ONCE = S::THREADS / B_THREADS_PER_ROW;
    static constexpr unsigned COPIES = A_COPIES + S::K / B_ROWS_AT_ONCE;
    // The largest stages of doubles leave little of the L1 cache. Smaller tiles need it: without,
    // they take up to twice as long on rows that start inside a sector.
    static constexpr bool PAST_CACHE = OF_DOUBLES && S::M * S::N > 64 * 128;
    static_assert(S::M % A_ROWS_AT_ONCE == 0 && S::K % A_RUN == 0 && S::K % B_ROWS_AT_ONCE == 0,
                  "the copies would not cover a step");

    const be_real *a[A_ROWS];
    const be_real *b;
    size_t b_stride_bytes;
    bool b_inside, a_in_packets;
    unsigned a_k, a_to, b_k, b_to;

    __device__ Loader(Problem p, size_t row, size_t column, ptrdiff_t first_k) {
        const unsigned a_row = threadIdx.x / 8;
        const unsigned b_column = threadIdx.x % B_THREADS_PER_ROW * B_ELEMENTS;
        a_in_packets = OF_DOUBLES && p.k % PACKET_ELEMENTS == 0;
        a_k = threadIdx.x % 8 * (a_in_packets ? PACKET_ELEMENTS : 1);
        b_k = threadIdx.x / B_THREADS_PER_ROW;
        a_to = a_k * S::A_K_STRIDE + a_row * S::A_ROW_STRIDE;
        b_to = S::B_START + b_k * S::B_STRIDE + b_column;
#pragma unroll
        for (unsigned i = 0; i < A_ROWS; i++) {
            a[i] = p.a + min(row + a_row + i * A_ROWS_AT_ONCE, p.m - 1) * p.k + (first_k + a_k);
        }
        b = p.b + (first_k + b_k) * static_cast<ptrdiff_t>(p.n) + column + b_column;
        b_inside = column + b_column < p.n;
        b_stride_bytes = B_ROWS_AT_ONCE * p.n * sizeof(be_real);
    }

    // Starts one of a step's COPIES, which must be made in order. The step's first `missing`
    // values of k lie before the matrix, and are left out.
    __device__ void copy(unsigned index, be_real *stage, bool wanted, unsigned missing = 0) {
        if (index < A_COPIES) {
            const unsigned i = index / (S::K / A_RUN);
            const unsigned k = index % (S::K / A_RUN) * A_RUN;
            be_real *const to =
                stage + a_to + k * S::A_K_STRIDE + i * A_ROWS_AT_ONCE * S::A_ROW_STRIDE;
            start_copy<1>(to, a[i] + k, wanted && !a_in_packets && a_k + k >= missing);
            if constexpr (OF_DOUBLES) {
                start_copy<1>(to + 8, a[i] + k + 8,
                              wanted && !a_in_packets && a_k + k + 8 >= missing);
                start_copy<PACKET_ELEMENTS, PAST_CACHE>(
                    to, a[i] + k, wanted && a_in_packets && a_k + k >= missing);
            }
            if (k == S::K - A_RUN) {
                a[i] += S::K;
            }
        } else {
            const unsigned k = (index - A_COPIES) * B_ROWS_AT_ONCE;
            start_copy<B_ELEMENTS, PAST_CACHE>(stage + b_to + k * S::B_STRIDE, b,
                                               wanted && b_inside && b_k + k >= missing);
            b = add_bytes(b, b_stride_bytes);
        }
    }

    __device__ void copy_step(be_real *stage, bool wanted, unsigned missing) {
        if constexpr (OF_DOUBLES) {
            for (unsigned i = threadIdx.x; missing > 0 && i < S::M * S::K; i += S::THREADS) {
                if (i % S::K < missing) {
                    stage[i / S::K * S::A_ROW_STRIDE + i % S::K] = 0;
                }
            }
        } else {
            for (unsigned i = threadIdx.x; i < missing * S::A_K_STRIDE; i += S::THREADS) {
                stage[i] = 0;
            }
        }
        for (unsigned i = threadIdx.x; i < missing * S::B_STRIDE; i += S::THREADS) {
            stage[S::B_START + i] = 0;
        }
#pragma unroll
        for (unsigned i = 0; i < COPIES; i++) {
            copy(i, stage, wanted, missing);
        }
        close_copy_group();
    }
};

} // namespace
