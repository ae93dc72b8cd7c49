// cuda_split's main kernel on Hopper.
//
// One block stays on each multiprocessor and works through tiles of 128x256. A producer thread
// keeps rings of panels in shared memory full, running ahead into the next tile. Two consumer
// warpgroups take 64 rows each. Tensor cores truncate as they add, so a consumer lets them sum only
// one step, small products first, and adds that to its own FP32 sums. While it does, the other
// consumer has the tensor cores.
#pragma once

#include "ring.cuh"
#include "schedule.cuh"

namespace {

constexpr unsigned WARPGROUP = 128;
constexpr unsigned CONSUMER_THREADS = 2 * WARPGROUP;
constexpr unsigned WGMMA_THREADS = CONSUMER_THREADS + WARPGROUP;

template <typename Format>
__device__ inline void produce(Rings rings, SplitOperands<Format> operands, Schedule schedule) {
    const auto [a, b] = operands;
    for (unsigned i = blockIdx.x; i < schedule.jobs(); i += gridDim.x) {
        const TileJob job = job_at(schedule, a.steps, i);
#pragma unroll 1
        for (unsigned step = job.first_step; step < job.end_step; step++) {
            rings.a.next().fill(a.panel(job.a_panel, step), Format::PANEL_BYTES);
            rings.b.next().fill(b.panel(job.b_panel, step), Format::PANEL_BYTES);
            if (job.wide) {
                rings.b.next().fill(b.panel(job.b_panel + 1, step), Format::PANEL_BYTES);
            }
        }
    }
}

// A step of A is used many times, so it is read into registers once. That leaves the bandwidth of
// shared memory to B.
template <typename Format> struct Fragments {
    static constexpr unsigned COUNT = Format::STEP / 16;
    uint4 parts[Format::PARTS][COUNT];

    __device__ explicit Fragments(Slot slot) {
        const unsigned first =
            Format::offset_in_a(this_warp() * 16 + this_lane() % 16, this_lane() / 16 * 8);
        slot.wait_until_full();
#pragma unroll
        for (unsigned i = 0; i < COUNT; i++) {
#pragma unroll
            for (unsigned part = 0; part < Format::PARTS; part++) {
                parts[part][i] =
                    load_fragment(((slot.panel + first) ^ i * 32) + part * Format::PART_BYTES);
            }
        }
    }
};

template <typename Format>
__device__ inline void add_product(float (&sums)[64], const Fragments<Format> &a, Slot slot) {
    const uint64_t b = describe_matrix(slot.panel, Format::STEP * LINE_BYTES, 8 * LINE_BYTES);
    float product[64];
    slot.wait_until_full();
    mma_begin();
#pragma unroll
    for (unsigned t = 0; t < TERMS<Format>; t++) {
        const Term of = term<Format>(t);
#pragma unroll
        for (unsigned i = 0; i < Fragments<Format>::COUNT; i++) {
            const unsigned b_bytes = of.b * Format::PART_BYTES + i * 16 * LINE_BYTES;
            mma_64x128x16<IS_HALVES<Format>>(product, a.parts[of.a][i], b + b_bytes / 16,
                                             t + i > 0);
        }
    }
    mma_commit();
    mma_wait(product);
    slot.release_by_warp();
#pragma unroll
    for (unsigned i = 0; i < 64; i++) {
        sums[i] += product[i];
    }
}

template <typename Format, bool IN_RUNS = false>
__device__ inline void consume(Rings rings, const SplitProduct &product, unsigned steps) {
    for (unsigned i = blockIdx.x; i < product.schedule.jobs(); i += gridDim.x) {
        const TileJob job = job_at(product.schedule, steps, i);
        const unsigned stretches = stretches_of<Format>(job);
#pragma unroll 1
        for (unsigned stretch = 0; stretch < stretches; stretch++) {
            float left[64] = {};
            float right[64] = {};
#pragma unroll 1
            for (unsigned to_go = (job.end_step - job.first_step + stretch) / stretches; to_go > 0;
                 to_go--) {
                const Slot a_slot = rings.a.next();
                const Fragments<Format> fragments(a_slot);
                add_product(left, fragments, rings.b.next());
                // Only now are the fragments sure to have been read. An arrival does not wait for
                // earlier loads, and the copy engine can refill the slot before they are served.
                a_slot.release_by_thread();
                if (job.wide) {
                    add_product(right, fragments, rings.b.next());
                }
            }
            Destination at = {size_t{job.a_panel} * PANEL_WIDTH + this_warp() * 16,
                              size_t{job.b_panel} * PANEL_WIDTH, job.cut, stretch > 0};
            const auto store = [&](const float(&sums)[64]) {
                if constexpr (IN_RUNS) {
                    store_sums_in_runs(sums, product, at);
                } else {
                    store_sums<Format>(sums, product, at);
                }
            };
            store(left);
            if (job.wide) {
                at.column += PANEL_WIDTH;
                store(right);
            }
        }
    }
}

// ALIGNED says that C's rows start on packets. With both ways to store in one kernel, the main loop
// would spill registers.
template <bool ALIGNED>
__global__ void __launch_bounds__(WGMMA_THREADS, 1) multiply_by_wgmma(const SplitProduct product) {
    if constexpr (ON_HOPPER) {
        extern __shared__ __align__(1024) char shared[];
        const Rings rings(shared_address(shared));
        if (threadIdx.x == 0) {
            rings.a.init(CONSUMER_THREADS);
            rings.b.init(CONSUMER_THREADS / LANES);
            publish_barriers();
        }
        __syncthreads();
        const Verdict verdict = wait_for_verdict(product);
        const unsigned warpgroup = __shfl_sync(ALL_LANES, threadIdx.x / WARPGROUP, 0);
        // The producers give up their registers: a consumer thread holds 128 sums, 64 products and
        // 32 registers of A.
        if (warpgroup == 2) {
            shrink_registers_to<40>();
            if (threadIdx.x == CONSUMER_THREADS && verdict == Verdict::HALVES) {
                produce(rings, product.halves, product.schedule);
            } else if (threadIdx.x == CONSUMER_THREADS && verdict == Verdict::THIRDS) {
                produce(rings, product.thirds, product.schedule);
            }
        } else {
            grow_registers_to<232>();
            if (verdict == Verdict::HALVES) {
                consume<Halves, !ALIGNED>(rings, product, product.halves.a.steps);
            } else if (verdict == Verdict::THIRDS) {
                consume<Thirds>(rings, product, product.thirds.a.steps);
            }
        }
    }
}

} // namespace
