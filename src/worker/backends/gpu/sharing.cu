// Notices another process on the card. The card gives each process a few milliseconds in turn, so
// a kernel that does nothing but read the clock sees it jump. That works in a container too, where
// the driver's list of processes says little; and a process that only holds memory does no harm.
#include "../../../../kernels/launch.cuh"
#include "worker/backends/gpu/gpu.h"

namespace {

constexpr unsigned long long WATCH_NS = 4'000'000;
constexpr unsigned long long LEAST_JUMP_NS = 200'000;

__device__ unsigned long long longest_jump_ns;

__global__ void watch_clock() {
    unsigned long long start;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    unsigned long long longest = 0;
    for (unsigned long long before = start, now = start; now - start < WATCH_NS; before = now) {
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
        longest = max(longest, now - before);
    }
    longest_jump_ns = longest;
}

bool sees_jump() {
    unsigned long long jump_ns = 0;
    watch_clock<<<1, 1>>>();
    return cudaMemcpyFromSymbol(&jump_ns, longest_jump_ns, sizeof jump_ns) == cudaSuccess &&
           jump_ns > LEAST_JUMP_NS;
}

} // namespace

// Twice, as the driver's own housekeeping may cause one.
bool be_gpu_is_shared(void) {
    return sees_jump() && sees_jump();
}
