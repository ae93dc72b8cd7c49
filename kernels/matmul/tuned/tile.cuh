// How one block computes one tile of C on the FP32 units.
//
// A scheduler issues one instruction a cycle, so every instruction that is not a multiply-add is
// lost work. Each thread therefore keeps a patch of C in registers, and for each k adds the outer
// product of a few values of A and B: an 8x16 patch does 128 multiply-adds for six 16-byte loads.
// The loop has no bounds tests, and the next step of A and B arrives while it runs.
#pragma once

#include "loader.cuh"
#include "shape.cuh"

namespace {

// A thread's sums. They are blocks of 4x4, 16 rows and 32 columns apart, so that a warp reads
// shared memory in unbroken runs.
template <typename S> struct Patch {
    struct Factors {
        alignas(16) float a[S::PATCH_M];
        alignas(16) float b[S::PATCH_N];
    };

    float sums[S::PATCH_M][S::PATCH_N] = {};
    unsigned slice, row, column;

    // Each four lanes form a square. Shared memory serves a 16-byte load in half the time when
    // lanes this close ask for the same address in pairs.
    __device__ Patch() {
        constexpr unsigned WARPS_ACROSS = S::N / S::WARP_N;
        const unsigned lane = threadIdx.x % 32;
        const unsigned warp = threadIdx.x / 32 % S::SLICE_WARPS;
        slice = S::SLICES > 1 ? threadIdx.x / 32 / S::SLICE_WARPS : 0;
        row = warp / WARPS_ACROSS * S::WARP_M + (lane / 16 * 2 + lane / 2 % 2) * 4;
        column = warp % WARPS_ACROSS * S::WARP_N + (lane / 4 % 4 * 2 + lane % 2) * 4;
    }

    // Where this thread's factors for one k lie in shared memory.
    struct Source {
        const float *a, *b;

        __device__ Source operator+(unsigned ks) const {
            return {a + ks * S::A_STRIDE, b + ks * S::N};
        }
    };

    __device__ Source source_in(const float *stage) const {
        return Source{stage + row, stage + S::B_START + column} + slice * S::SLICE_K;
    }

    __device__ static void read(Factors &f, Source source) {
        const auto [a, b] = source;
#pragma unroll
        for (unsigned i = 0; i < S::PATCH_M; i += 4) {
            *reinterpret_cast<float4 *>(f.a + i) = *reinterpret_cast<const float4 *>(a + 4 * i);
        }
#pragma unroll
        for (unsigned j = 0; j < S::PATCH_N; j += 4) {
            *reinterpret_cast<float4 *>(f.b + j) = *reinterpret_cast<const float4 *>(b + 8 * j);
        }
    }

    // The order snakes along the patch's short side, so that each multiply-add shares a factor
    // with the one before and reads one register fewer.
    __device__ void add_outer_product(const Factors &f) {
        constexpr bool TALL = S::PATCH_M >= S::PATCH_N;
        constexpr unsigned RUN = TALL ? S::PATCH_N : S::PATCH_M;
#pragma unroll
        for (unsigned count = 0; count < S::PATCH_M * S::PATCH_N; count++) {
            const unsigned run = count / RUN;
            const unsigned along = run % 2 == 0 ? count % RUN : RUN - 1 - count % RUN;
            const unsigned i = TALL ? run : along;
            const unsigned j = TALL ? along : run;
            sums[i][j] = fmaf(f.a[i], f.b[j], sums[i][j]);
        }
    }

    // Adding zero moves the sums to other registers. Stored straight from their own, they would be
    // tied to the same register banks as the values of B, and the two reads would collide.
    __device__ float4 four_at(unsigned i, unsigned j) const {
        return float4{sums[i][j], sums[i][j + 1], sums[i][j + 2], sums[i][j + 3]} + float4{};
    }

    __device__ void store(Window window) const {
#pragma unroll
        for (unsigned i = 0; i < S::PATCH_M; i++) {
#pragma unroll
            for (unsigned j = 0; j < S::PATCH_N; j += 4) {
                window.store(row + i / 4 * 16 + i % 4, column + 8 * j, four_at(i, j));
            }
        }
    }

    // Single floats, stored from where they are, would each fill only part of a memory sector. So
    // a warp passes 4 rows of 32 through shared memory, and then stores one whole row at a time.
    __device__ void store_unaligned(Window window, float *shared) const {
        const unsigned lane = threadIdx.x % 32;
        float *const scratch = shared + threadIdx.x / 32 * 128;
        __syncthreads();
#pragma unroll
        for (unsigned i = 0; i < S::PATCH_M; i++) {
#pragma unroll
            for (unsigned j = 0; j < S::PATCH_N; j += 4) {
                *reinterpret_cast<float4 *>(scratch + row % 16 * 8 + column % 32) = four_at(i, j);
                __syncwarp();
#pragma unroll
                for (unsigned r = 0; r < 4; r++) {
                    window.store(row / 16 * 16 + 4 * r + i / 4 * 16 + i % 4,
                                 column / 32 * 32 + 8 * j + lane, scratch[32 * r + lane]);
                }
                __syncwarp();
            }
        }
    }
};

template <typename S, bool ALIGNED>
__device__ inline void store_sum_of_slices(const Patch<S> &patch, float *shared, Window window) {
    constexpr unsigned FLOATS = S::M * S::N;
    __syncthreads();
    patch.store({shared + patch.slice * FLOATS, S::N, S::M, S::N});
    __syncthreads();
#pragma unroll
    for (unsigned first = 0; first < FLOATS; first += PIECE_FLOATS<ALIGNED> * S::THREADS) {
        const unsigned i = first + PIECE_FLOATS<ALIGNED> * threadIdx.x;
        auto sum = *reinterpret_cast<const Piece<ALIGNED> *>(shared + i);
#pragma unroll
        for (unsigned slice = 1; slice < S::SLICES; slice++) {
            sum = sum + *reinterpret_cast<const Piece<ALIGNED> *>(shared + slice * FLOATS + i);
        }
        window.store(i / S::N, i % S::N, sum);
    }
}

// Sums `steps` steps of the tile whose corner is (row, column), and writes it to `window`.
template <typename S, bool ALIGNED>
__device__ inline void multiply_tile(Problem p, size_t row, size_t column, unsigned first_step,
                                     unsigned steps, Window window) {
    using Load = Loader<S, ALIGNED>;
    // Copies start during a step's first values of k, and have the rest of it to arrive.
    constexpr unsigned COPYING_KS = 2;
    extern __shared__ float4 stages[];
    float *const shared = reinterpret_cast<float *>(stages);

    const unsigned missing = (S::K - p.k % S::K) % S::K;
    Load loader(p, row, column, ptrdiff_t{first_step} * S::K - missing);
#pragma unroll
    for (unsigned i = 0; i < S::STAGES - 1; i++) {
        loader.copy_step(shared + i * S::STAGE_FLOATS, i < steps,
                         i == 0 && first_step == 0 ? missing : 0);
    }
    wait_for_copies<S::STAGES - 2>();
    __syncthreads();

    Patch<S> patch;
    typename Patch<S>::Factors factors[2];
    unsigned reading = 0;
    constexpr unsigned STAGE_BYTES = S::STAGE_FLOATS * sizeof(float);
    constexpr unsigned LAST_STAGE = (S::STAGES - 1) * STAGE_BYTES;
    unsigned writing = LAST_STAGE;
    auto source = patch.source_in(shared);
    patch.read(factors[0], source);
#pragma unroll 1
    for (unsigned left = steps; left > 0; left--) {
#pragma unroll
        for (unsigned k = 0; k < S::SLICE_K - 1; k++) {
            patch.read(factors[(k + 1) % 2], source + (k + 1));
#pragma unroll
            for (unsigned i = 0; i < Load::COPIES; i++) {
                if (i * COPYING_KS / Load::COPIES == k) {
                    loader.copy(i, add_bytes(shared, writing), left >= S::STAGES);
                }
            }
            patch.add_outer_product(factors[k % 2]);
        }
        // The stage changes one k early, so that there is arithmetic to do while the next
        // step's first factors arrive.
        close_copy_group();
        wait_for_copies<S::STAGES - 2>();
        __syncthreads();
        writing = reading;
        reading = reading == LAST_STAGE ? 0 : reading + STAGE_BYTES;
        source = patch.source_in(add_bytes(shared, reading));
        patch.read(factors[0], source);
        patch.add_outer_product(factors[1]);
    }

    if constexpr (S::SLICES > 1) {
        store_sum_of_slices<S, ALIGNED>(patch, shared, window);
    } else if constexpr (ALIGNED) {
        patch.store(window);
    } else {
        patch.store_unaligned(window, shared);
    }
}

} // namespace
