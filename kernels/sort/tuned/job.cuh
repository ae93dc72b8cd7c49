// A block sorts a job in shared memory. It deals the keys into bins of equal width, with a key or
// two in each. That leaves them close to their places, and small networks do the rest. Only where
// different keys crowd into a bin does a merge sort follow.
#pragma once

#include "../../block_scan.cuh"
#include "chunk.cuh"

namespace {

struct Range {
    uint32_t least, most;
};

// It has a barrier.
template <unsigned THREADS> __device__ Range range_of(const Held<THREADS, CHUNK> &held) {
    __shared__ Range of_warps[THREADS / LANES];
    Range own = {UINT32_MAX, 0};
    held.each_key([&](uint32_t key) { own = {min(own.least, key), max(own.most, key)}; });
    own = {warp_min(own.least), warp_max(own.most)};
    if (this_lane() == 0) {
        of_warps[this_warp()] = own;
    }
    __syncthreads();
    own = of_warps[this_lane() % (THREADS / LANES)];
    return {warp_min(own.least), warp_max(own.most)};
}

template <unsigned THREADS> struct Sorter {
    static constexpr unsigned MOST_KEYS = THREADS * CHUNK - BACK;
    static constexpr unsigned BINS_EACH = 8, BINS = THREADS * BINS_EACH;
    static constexpr unsigned PADDING = 2 * CHUNK;
    static constexpr unsigned SHARED_BYTES = (BINS + BACK + MOST_KEYS + PADDING) * sizeof(uint32_t);

    uint32_t *bins, *keys;

    __device__ explicit Sorter(uint32_t *shared) : bins(shared), keys(shared + BINS + BACK) {}

    __device__ void deal_into_bins(const uint32_t *from, Stretch stretch) const {
        const Held<THREADS, CHUNK> held(from, stretch);
#pragma unroll
        for (unsigned i = 0; i < BINS_EACH / 4; i++) {
            reinterpret_cast<uint4 *>(bins)[i * THREADS + threadIdx.x] = {};
        }
        const Range range = range_of(held);
        const uint32_t scale = UINT32_MAX / max(range.most - range.least, 1U);
        const auto take_place = [&](uint32_t key) {
            return atomicAdd(&bins[__umulhi((key - range.least) * scale, BINS)], 1U);
        };
        held.each_key(take_place);
        __syncthreads();

        uint32_t own[BINS_EACH];
        read_packets<BINS_EACH>(own, bins + threadIdx.x * BINS_EACH);
        uint32_t count = 0;
#pragma unroll
        for (const uint32_t bin : own) {
            count += bin;
        }
        uint32_t place = block_scan<THREADS>(count).before;
#pragma unroll
        for (uint32_t &bin : own) {
            place += bin;
            bin = place - bin;
        }
        write_packets<BINS_EACH>(bins + threadIdx.x * BINS_EACH, own);
        __syncthreads();

        held.deal(keys, take_place);
        if (threadIdx.x < BACK) {
            (keys - BACK)[threadIdx.x] = 0;
        }
        if (threadIdx.x < PADDING) {
            keys[stretch.size + threadIdx.x] = UINT32_MAX;
        }
        __syncthreads();
    }

    // `to` may be `from`. The keys of a `later` job are asked for when this one's are half done.
    __device__ void sort(const uint32_t *from, uint32_t *to, Stretch stretch,
                         const Job *later = nullptr) const {
        deal_into_bins(from, stretch);
        if (threadIdx.x == THREADS - 1 && later != nullptr) {
            prefetch_keys(later->from, later->keys);
        }
        sort_neighbours(keys, stretch.size);
        const unsigned end = (threadIdx.x + 1) * CHUNK;
        if (__syncthreads_or(end < stretch.size && keys[end - 1] > keys[end]) != 0) {
            merge_chunks(keys, stretch.size);
        }
        // A warp writes whole cache lines.
        const int first = static_cast<int>(threadIdx.x - stretch.first % LINE_KEYS);
        const int left = static_cast<int>(stretch.size) - first;
        uint32_t *const own = to + stretch.first / LINE_KEYS * LINE_KEYS + threadIdx.x;
#pragma unroll
        for (int k = 0; k <= int{CHUNK * THREADS}; k += THREADS) {
            if (k < left && (k > 0 || first >= 0)) {
                own[k] = keys[first + k];
            }
        }
    }
};

template <unsigned THREADS>
__global__ void __launch_bounds__(THREADS, resident_blocks(THREADS, 1280 / THREADS))
    sort_jobs(List<Job> jobs, uint32_t *sorted, unsigned blocks_ahead) {
    extern __shared__ __align__(16) uint32_t memory[];
    const auto sort_job = [&](Job job, const Job *later) {
        Sorter<THREADS>(memory).sort(job.from, sorted, job.keys, later);
    };
    take_turn();
    jobs.share_out(sort_job, blocks_ahead);
}

} // namespace
