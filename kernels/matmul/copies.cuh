// Copies to shared memory that run in the background and pass through no register. Cards before
// sm_80 lack those, and copy at once instead.
#pragma once

#include "../packet.cuh"
#include "problem.cuh"

namespace {

// Starts to copy an element or a packet, if `wanted`. The condition is part of the instruction,
// because a branch would keep the compiler from mixing the copies in with the arithmetic.
// Only a packet can go past the L1 cache.
template <unsigned ELEMENTS, bool PAST_CACHE = false>
__device__ inline void start_copy(be_real *to, const be_real *from, bool wanted) {
#if __CUDA_ARCH__ >= 800
    if constexpr (ELEMENTS > 1 && PAST_CACHE) {
        asm volatile("{\n"
                     ".reg .pred wanted;\n"
                     "setp.ne.b32 wanted, %2, 0;\n"
                     "@wanted cp.async.cg.shared.global [%0], [%1], 16;\n"
                     "}" ::"r"(shared_address(to)),
                     "l"(from), "r"(static_cast<int>(wanted))
                     : "memory");
    } else {
        asm volatile("{\n"
                     ".reg .pred wanted;\n"
                     "setp.ne.b32 wanted, %2, 0;\n"
                     "@wanted cp.async.ca.shared.global [%0], [%1], %3;\n"
                     "}" ::"r"(shared_address(to)),
                     "l"(from), "r"(static_cast<int>(wanted)), "n"(ELEMENTS * sizeof(be_real))
                     : "memory");
    }
#else
    if (wanted) {
        if constexpr (ELEMENTS == PACKET_ELEMENTS) {
            *reinterpret_cast<Packet *>(to) = __ldg(reinterpret_cast<const Packet *>(from));
        } else {
            *to = __ldg(from);
        }
    }
#endif
}

// Likewise, but it writes zeros if the source does not exist. Packets go past the L1 cache.
template <unsigned BYTES>
__device__ inline void start_copy_or_clear(void *to, const void *from, bool exists) {
#if __CUDA_ARCH__ >= 800
    if constexpr (BYTES == sizeof(uint4)) {
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)),
                     "l"(from), "r"(exists ? BYTES : 0)
                     : "memory");
    } else {
        asm volatile("cp.async.ca.shared.global [%0], [%1], %3, %2;" ::"r"(shared_address(to)),
                     "l"(from), "r"(exists ? BYTES : 0), "n"(BYTES)
                     : "memory");
    }
#else
    using Bits = std::conditional_t<BYTES == sizeof(uint4), uint4, be_real>;
    *static_cast<Bits *>(to) = exists ? __ldg(static_cast<const Bits *>(from)) : Bits{};
#endif
}

// Makes one group of the copies that this thread has started since the last.
__device__ inline void close_copy_group() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits for all of this thread's groups but the latest PENDING.
template <unsigned PENDING> __device__ inline void wait_for_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
#endif
}

} // namespace
