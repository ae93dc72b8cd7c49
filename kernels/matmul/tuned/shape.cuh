// The shape of a tile, its layout in shared memory, and the place where it is written.
#pragma once

#include <algorithm>
#include <type_traits>

#include "../../packet.cuh"
#include "../../warp.cuh"
#include "../problem.cuh"

namespace {

constexpr bool OF_DOUBLES = sizeof(be_real) == sizeof(double);

// Which of tile.cuh, narrow.cuh, direct.cuh and strips.cuh computes a shape.
enum class Method { TILE, NARROW, DIRECT, STRIP };

// A block computes M x N of C, in steps of K, with a patch of PATCH_M x PATCH_N in each thread. A
// tile too small to occupy all the warps is computed by several SLICES of them, each over its part
// of every step. STAGES steps fit in shared memory, and RESIDENT blocks on a multiprocessor.
template <unsigned M_, unsigned N_, unsigned K_, unsigned PATCH_M_, unsigned PATCH_N_,
          unsigned SLICES_, unsigned STAGES_, unsigned RESIDENT_>
struct Patches {
    static constexpr unsigned M = M_, N = N_, K = K_;
    static constexpr unsigned PATCH_M = PATCH_M_, PATCH_N = PATCH_N_;
    static constexpr unsigned SLICES = SLICES_, STAGES = STAGES_, RESIDENT = RESIDENT_;
};

template <unsigned... SIZES> struct TileShape : Patches<SIZES...> {
    using P = Patches<SIZES...>;
    static constexpr Method METHOD = Method::TILE;

    // A warp's lanes form a grid of 4x8 for floats, and take one value of k in each round. For
    // doubles the tensor cores make that 8x4, and four values.
    static constexpr unsigned LANES_M = OF_DOUBLES ? 8 : 4, DEPTH = OF_DOUBLES ? 4 : 1;
    static constexpr unsigned WARP_M = LANES_M * P::PATCH_M, WARP_N = 32 / LANES_M * P::PATCH_N;
    static constexpr unsigned SLICE_WARPS = (P::M / WARP_M) * (P::N / WARP_N);
    static constexpr unsigned SLICE_K = P::K / P::SLICES;
    static constexpr unsigned THREADS = 32 * SLICE_WARPS * P::SLICES;

    // A stage holds A and then B. Floats of A are transposed, so that one load gives four rows. The
    // padding spreads the transposing writes over all banks, and so too a round's doubles.
    static constexpr unsigned A_ROW_STRIDE = OF_DOUBLES ? P::K + 4 : 1;
    static constexpr unsigned A_K_STRIDE = OF_DOUBLES ? 1 : P::M + 4;
    static constexpr unsigned B_STRIDE = OF_DOUBLES ? P::N + 4 : P::N;
    static constexpr unsigned B_START = OF_DOUBLES ? P::M * A_ROW_STRIDE : P::K * A_K_STRIDE;
    static constexpr unsigned STAGE_ELEMENTS = B_START + P::K * B_STRIDE;
    // Room for the sums of the slices, or for putting a tile in order whose rows are not aligned.
    static constexpr unsigned SUM_ELEMENTS =
        P::SLICES > 1 || OF_DOUBLES || P::N <= LANES ? P::SLICES *P::M *P::N : 0;
    static constexpr unsigned SHARED_BYTES =
        sizeof(be_real) * std::max(P::STAGES * STAGE_ELEMENTS, SUM_ELEMENTS);
};

// Where a thread's factors for one round lie in shared memory.
template <typename S> struct Source {
    const be_real *a, *b;

    __device__ Source operator+(unsigned ks) const {
        return {a + ks * S::A_K_STRIDE, b + ks * S::B_STRIDE};
    }
};

// Where a tile is written. Only its first `rows` and `columns` exist.
struct Window {
    be_real *origin;
    size_t stride, rows, columns;

    // Stores an element, or a packet if the rows are aligned for that.
    template <typename Value> __device__ void store(unsigned row, unsigned column, Value v) const {
        if (row < rows && column < columns) {
            *reinterpret_cast<Value *>(origin + row * stride + column) = v;
        }
    }
};

// As much of a row of B or C as one access can move. ALIGNED says that rows start on packets.
template <bool ALIGNED> using Piece = std::conditional_t<ALIGNED, Packet, be_real>;
template <bool ALIGNED> constexpr unsigned PIECE_ELEMENTS = ALIGNED ? PACKET_ELEMENTS : 1;

__device__ inline unsigned at_most(size_t count, unsigned most) {
    return static_cast<unsigned>(min(count, size_t{most}));
}

__device__ inline Window window_of_c(Problem p, size_t row, size_t column) {
    return {p.c + row * p.n + column, p.n, p.m - row, p.n - column};
}

__device__ inline Packet operator+(Packet x, Packet y) {
    return packet_sum(x, y);
}

// Adds up the COPIES of a tile that lie one after another in shared memory, and stores the sum.
template <typename S, unsigned COPIES, bool ALIGNED>
__device__ inline void store_sum_of_copies(const be_real *shared, Window window) {
    constexpr unsigned ELEMENTS = S::M * S::N, AT_ONCE = PIECE_ELEMENTS<ALIGNED> * S::THREADS;
    __syncthreads();
#pragma unroll 8 // more would keep the addresses in registers while the tile is computed
    for (unsigned first = 0; first < ELEMENTS; first += AT_ONCE) {
        const unsigned i = first + PIECE_ELEMENTS<ALIGNED> * threadIdx.x;
        if (first + AT_ONCE <= ELEMENTS || i < ELEMENTS) {
            auto sum = *reinterpret_cast<const Piece<ALIGNED> *>(shared + i);
#pragma unroll
            for (unsigned copy = 1; copy < COPIES; copy++) {
                sum = sum + *reinterpret_cast<const Piece<ALIGNED> *>(shared + copy * ELEMENTS + i);
            }
            window.store(i / S::N, i % S::N, sum);
        }
    }
}

// A block's job: `steps` steps of the tile whose corner is (row, column), written to `window`.
struct Job {
    size_t row, column;
    unsigned first_step, steps;
    Window window;
};

} // namespace
