// For a set-up that finds the faster of two ways by trying them.
#pragma once

#include <algorithm>
#include <cmath>

#include "launch.cuh"

// The best of a few rounds, of which the first also loads the kernels.
template <typename Call> be_status time_calls(Call call, double *best_s) {
    constexpr int ROUNDS = 3;
    constexpr int CALLS = 4;
    *best_s = INFINITY;
    BE_CUDA_TRY(cudaDeviceSynchronize());
    for (int round = 0; round < ROUNDS; round++) {
        const double start_s = be_now_s();
        for (int i = 0; i < CALLS; i++) {
            BE_TRY(call());
        }
        BE_CUDA_TRY(cudaDeviceSynchronize());
        *best_s = std::min(*best_s, be_now_s() - start_s);
    }
    return BE_OK;
}
