// For a set-up that finds the fastest of some ways by trying them.
#pragma once

#include <algorithm>
#include <cmath>

#include "launch.cuh"

namespace {

// Keeps the card waiting while calls are queued, so that their time is not the host's.
__global__ void hold_card() {
    __nanosleep(80'000);
}

struct Event {
    cudaEvent_t handle = nullptr;

    ~Event() {
        cudaEventDestroy(handle);
    }
};

// The time of one call in the best of a few rounds. It gives up on one that is far behind
// `rival_s`.
template <typename Call>
be_status time_calls(Call call, double *best_s, double rival_s = INFINITY) {
    constexpr int ROUNDS = 3;
    constexpr int CALLS = 4;
    constexpr double FAR_BEHIND = 2;
    Event start, end;
    BE_CUDA_TRY(cudaEventCreate(&start.handle));
    BE_CUDA_TRY(cudaEventCreate(&end.handle));
    BE_TRY(call()); // it loads the kernels
    *best_s = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        hold_card<<<1, 1>>>();
        BE_CUDA_TRY(cudaEventRecord(start.handle));
        for (int i = 0; i < CALLS; i++) {
            BE_TRY(call());
        }
        BE_CUDA_TRY(cudaEventRecord(end.handle));
        BE_CUDA_TRY(cudaEventSynchronize(end.handle));
        float time_ms = 0;
        BE_CUDA_TRY(cudaEventElapsedTime(&time_ms, start.handle, end.handle));
        *best_s = std::min(*best_s, 1e-3 * time_ms / CALLS);
        if (*best_s > FAR_BEHIND * rival_s) {
            break;
        }
    }
    return BE_OK;
}

} // namespace
