// Counts the values of bytes: all together, or apart for each of the four places in a word.
//
// A block has 32 columns of counters in shared memory, one in each bank, and no two lanes of a warp
// use the same column at once. So an increment never meets a conflict, whatever the data.
#pragma once

#include "block_scan.cuh"
#include "last_block.cuh"
#include "launch.cuh"
#include "share.cuh"

constexpr unsigned BYTE_VALUES = 256;
constexpr unsigned WORD_BYTES = 4;

// It is all 0 before a launch, and again after it.
struct Tally {
    uint32_t counts[WORD_BYTES][BYTE_VALUES];
    unsigned finished;
};

namespace byte_counts {

constexpr unsigned THREADS = 512;
constexpr unsigned BLOCKS_PER_MULTIPROCESSOR = 2; // sm_75 holds no more
using Words = Share<uint32_t, 4, THREADS>;

// With four places, a column serves one of them, and neighbouring lanes start at different ones.
template <unsigned PLACES> __device__ void count_word(uint32_t (*columns)[LANES], uint32_t word) {
    const unsigned start = this_lane() % PLACES;
    const uint32_t turned = __funnelshift_r(word, word, 8 * start);
#pragma unroll
    for (unsigned step = 0; step < WORD_BYTES; step++) {
        const unsigned column = this_lane() - start + (start + step) % PLACES;
        atomicAdd(&columns[turned >> 8 * step & 0xff][column], 1U);
    }
}

template <unsigned PLACES>
static __global__ void __launch_bounds__(THREADS, BLOCKS_PER_MULTIPROCESSOR)
    count(const uint8_t *bytes, size_t size_bytes, Tally *tally, uint32_t *counts) {
    __shared__ uint32_t columns[BYTE_VALUES][LANES];
    for (unsigned value = this_warp(); value < BYTE_VALUES; value += THREADS / LANES) {
        columns[value][this_lane()] = 0;
    }
    __syncthreads();

    const size_t n = size_bytes / WORD_BYTES;
    for (size_t span = blockIdx.x * Words::SPAN; span < n; span += gridDim.x * Words::SPAN) {
        const Words words = Words::load(reinterpret_cast<const uint32_t *>(bytes),
                                        span + threadIdx.x * Words::WIDTH, n);
#pragma unroll
        for (const auto &packet : words.at) {
#pragma unroll
            for (const uint32_t word : packet) {
                count_word<PLACES>(columns, word);
            }
        }
    }
    if (blockIdx.x == 0 && threadIdx.x < size_bytes % WORD_BYTES) {
        atomicAdd(&columns[bytes[n * WORD_BYTES + threadIdx.x]][threadIdx.x], 1U);
    }
    __syncthreads();

    for (unsigned k = threadIdx.x; k < PLACES * BYTE_VALUES; k += THREADS) {
        const unsigned place = k % PLACES;
        const unsigned value = k / PLACES;
        uint32_t sum = 0;
        for (unsigned step = 0; step < LANES; step += PLACES) {
            sum += columns[value][(k + step) % LANES];
        }
        atomicAdd(&tally->counts[place][value], sum);
    }
    if (is_last_block(&tally->finished)) {
        // The words past the end have been counted as zeros.
        const size_t padding = (ceil_div(n, Words::SPAN) * Words::SPAN - n) * (WORD_BYTES / PLACES);
        for (unsigned k = threadIdx.x; k < PLACES * BYTE_VALUES; k += THREADS) {
            const unsigned value = k % BYTE_VALUES;
            counts[k] = atomicExch(&tally->counts[k / BYTE_VALUES][value], 0U) -
                        (value == 0 ? static_cast<uint32_t>(padding) : 0);
        }
    }
}

} // namespace byte_counts

// `counts` has BYTE_VALUES for each of the PLACES, which are 1 or WORD_BYTES.
template <unsigned PLACES>
be_status count_bytes(const void *bytes, size_t size_bytes, Tally *tally, uint32_t *counts) {
    using namespace byte_counts;
    const unsigned blocks =
        blocks_to_fill(ceil_div(size_bytes, Words::SPAN * WORD_BYTES), BLOCKS_PER_MULTIPROCESSOR);
    count<PLACES>
        <<<blocks, THREADS>>>(static_cast<const uint8_t *>(bytes), size_bytes, tally, counts);
    return launched();
}
