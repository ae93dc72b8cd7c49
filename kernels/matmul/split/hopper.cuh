// The Hopper instructions that cuda_split uses, each behind a name. Addresses of type `unsigned`
// are in shared memory.
#pragma once

#include <cstdint>

#include "../../warp.cuh"
#include "../problem.cuh"

namespace {

// Older toolkits take mma.sync on Hopper too. In the kernel that uses wgmma, ptxas 12.0 and 12.1
// clear registers that stores have yet to read, which corrupts C, and 12.2 serialises the wgmmas.
#if defined(__CUDA_ARCH_FEAT_SM90_ALL) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1204
constexpr bool ON_HOPPER = true;
#else
constexpr bool ON_HOPPER = false;
#endif
// Tells the host which of the builds the driver has loaded.
__device__ int IS_FOR_HOPPER = ON_HOPPER;

// ---- Clusters: blocks that run together and can reach each other's shared memory ----

__device__ inline void cluster_arrive() {
    asm volatile("barrier.cluster.arrive;" ::: "memory");
}

// Does not wait for this thread's earlier writes to land.
__device__ inline void cluster_arrive_relaxed() {
    asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory");
}

__device__ inline void cluster_wait() {
    asm volatile("barrier.cluster.wait;" ::: "memory");
}

__device__ inline unsigned load_from_block(unsigned address, unsigned rank) {
    unsigned mapped, value;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(mapped) : "r"(address), "r"(rank));
    asm volatile("ld.shared::cluster.u32 %0, [%1];" : "=r"(value) : "r"(mapped) : "memory");
    return value;
}

// ---- Barriers in shared memory, which count both arrivals and copied bytes ----

__device__ inline void barrier_init(unsigned barrier, unsigned arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier), "r"(arrivals)
                 : "memory");
}

// Shows new barriers to the copy engine.
__device__ inline void publish_barriers() {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

__device__ inline void barrier_arrive(unsigned barrier) {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(barrier) : "memory");
}

__device__ inline void barrier_arrive_expecting(unsigned barrier, unsigned bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "r"(bytes)
                 : "memory");
}

// Returns when the phase of this parity has ended. A new barrier counts parity 1 as ended.
__device__ inline void barrier_wait(unsigned barrier, unsigned parity) {
    asm volatile("{\n"
                 ".reg .pred ended;\n"
                 "again: mbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1;\n"
                 "@!ended bra again;\n"
                 "}" ::"r"(barrier),
                 "r"(parity)
                 : "memory");
}

// ---- The copy engine: one thread asks, and `barrier` counts the bytes as they land ----

__device__ inline void bulk_copy(unsigned to, const void *from, unsigned bytes, unsigned barrier) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                 " [%0], [%1], %2, [%3];" ::"r"(to),
                 "l"(from), "r"(bytes), "r"(barrier)
                 : "memory");
}

// ---- Warpgroups: four warps that drive the tensor cores together ----

template <unsigned REGISTERS> __device__ inline void shrink_registers_to() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(REGISTERS));
}

template <unsigned REGISTERS> __device__ inline void grow_registers_to() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(REGISTERS));
}

// Describes a row-major B made of swizzled 128-byte lines. The strides are in bytes: to the next
// 64 columns, and to the next 8 rows. Adding 1 to the result moves it on by 16 bytes.
__device__ inline uint64_t describe_matrix(unsigned address, unsigned column_stride,
                                           unsigned row_stride) {
    constexpr uint64_t SWIZZLE_128_BYTES = uint64_t{1} << 62;
    return ((address & 0x3ffff) >> 4 | column_stride >> 4 << 16) | uint64_t{row_stride >> 4} << 32 |
           SWIZZLE_128_BYTES;
}

__device__ inline void mma_begin() {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

__device__ inline void mma_commit() {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

#define BE_8_FROM(d, i)                                                                            \
    "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3]), "+f"(d[i + 4]), "+f"(d[i + 5]),    \
        "+f"(d[i + 6]), "+f"(d[i + 7])
#define BE_ALL_64(d)                                                                               \
    BE_8_FROM(d, 0), BE_8_FROM(d, 8), BE_8_FROM(d, 16), BE_8_FROM(d, 24), BE_8_FROM(d, 32),        \
        BE_8_FROM(d, 40), BE_8_FROM(d, 48), BE_8_FROM(d, 56)

// Naming `d` keeps the compiler from reading it before the wait.
__device__ inline void mma_wait(float (&d)[64]) {
    asm volatile("wgmma.wait_group.sync.aligned 0;" : BE_ALL_64(d)::"memory");
}

#define BE_WGMMA(type)                                                                             \
    asm volatile("{\n"                                                                             \
                 ".reg .pred add;\n"                                                               \
                 "setp.ne.b32 add, %69, 0;\n"                                                      \
                 "wgmma.mma_async.sync.aligned.m64n128k16.f32." type "." type " {"                 \
                 "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, "     \
                 "%17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "     \
                 "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, "     \
                 "%47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, "     \
                 "%62, %63}, {%64, %65, %66, %67}, %68, add, 1, 1, 1;\n"                           \
                 "}"                                                                               \
                 : BE_ALL_64(d)                                                                    \
                 : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "l"(b), "r"(static_cast<int>(add)))

// Starts d(64,128) = a(64,16) b(16,128), plus the old d if `add`, in FP16 or else in BF16.
template <bool OF_HALVES>
__device__ inline void mma_64x128x16(float (&d)[64], uint4 a, uint64_t b, bool add) {
    if constexpr (OF_HALVES) {
        BE_WGMMA("f16");
    } else {
        BE_WGMMA("bf16");
    }
}

#undef BE_WGMMA
#undef BE_ALL_64
#undef BE_8_FROM

} // namespace
