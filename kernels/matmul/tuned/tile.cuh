// How one block computes one tile of C. The loop has no bounds tests, and the next step of A and B
// arrives while it runs.
#pragma once

#include "loader.cuh"
#include "shape.cuh"
#if BE_REAL_BYTES == 8
#include "patch_double.cuh"
#else
#include "patch_float.cuh"
#endif

namespace {

template <typename S, bool ALIGNED> __device__ inline void multiply_tile(Problem p, Job job) {
    const auto [row, column, first_step, steps, window] = job;
    using Load = Loader<S, ALIGNED>;
    constexpr unsigned ROUNDS = S::SLICE_K / S::DEPTH;
    static_assert(ROUNDS % 2 == 0, "the rounds take two sets of factors in turn");
    // Copies of floats start during a step's first rounds, and have the rest of it to arrive. Those
    // of doubles have stages to spare, and are spread out so as not to hold up the factors' reads.
    constexpr unsigned COPYING_ROUNDS = OF_DOUBLES ? ROUNDS - 1 : 2;
    extern __shared__ float4 stages[];
    be_real *const shared = reinterpret_cast<be_real *>(stages);

    const unsigned missing = (S::K - p.k % S::K) % S::K;
    Load loader(p, row, column, ptrdiff_t{first_step} * S::K - missing);
#pragma unroll
    for (unsigned i = 0; i < S::STAGES - 1; i++) {
        loader.copy_step(shared + i * S::STAGE_ELEMENTS, i < steps,
                         i == 0 && first_step == 0 ? missing : 0);
    }
    wait_for_copies<S::STAGES - 2>();
    __syncthreads();

    Patch<S> patch;
    typename Patch<S>::Factors factors[2];
    unsigned reading = 0;
    constexpr unsigned STAGE_BYTES = S::STAGE_ELEMENTS * sizeof(be_real);
    constexpr unsigned LAST_STAGE = (S::STAGES - 1) * STAGE_BYTES;
    unsigned writing = LAST_STAGE;
    auto source = patch.source_in(shared);
    patch.read(factors[0], source);
#pragma unroll 1
    for (unsigned left = steps; left > 0; left--) {
#pragma unroll
        for (unsigned round = 0; round < ROUNDS - 1; round++) {
            patch.read(factors[(round + 1) % 2], source + (round + 1) * S::DEPTH);
#pragma unroll
            for (unsigned i = 0; i < Load::COPIES; i++) {
                if (i * COPYING_ROUNDS / Load::COPIES == round) {
                    loader.copy(i, add_bytes(shared, writing), left >= S::STAGES);
                }
            }
            patch.add_product(factors[round % 2]);
        }
        // The stage changes one round early, so that there is arithmetic to do while the next
        // step's first factors arrive.
        close_copy_group();
        wait_for_copies<S::STAGES - 2>();
        __syncthreads();
        writing = reading;
        reading = reading == LAST_STAGE ? 0 : reading + STAGE_BYTES;
        source = patch.source_in(add_bytes(shared, reading));
        patch.read(factors[0], source);
        patch.add_product(factors[1]);
    }

    if constexpr (S::SLICES > 1 || (!ALIGNED && S::SUM_ELEMENTS > 0)) {
        __syncthreads();
        patch.store({shared + patch.slice * S::M * S::N, S::N, S::M, S::N});
        store_sum_of_copies<S, S::SLICES, ALIGNED>(shared, window);
    } else if constexpr (ALIGNED) {
        patch.store(window);
    } else {
        patch.store_unaligned(window, shared);
    }
}

} // namespace
