// Counts the keys of each bucket by their digit.
#pragma once

#include "../../share.cuh"
#include "work.cuh"

namespace {

template <unsigned KEYS> __global__ void __launch_bounds__(TILE_THREADS, 2) count(Level level) {
    __shared__ uint32_t counts[DIGITS];
    take_turn();
    level.tiles.share_out([&](Tile tile, const Tile *) {
        const Held<TILE_THREADS, KEYS> held(level.from, tile.keys);
        const uint32_t first_key = level.from[tile.bucket_first];
        if (threadIdx.x < DIGITS) {
            counts[threadIdx.x] = 0;
        }
        __syncthreads();
        uint32_t differing = 0;
        held.each_key([&](uint32_t key) {
            atomicAdd(&counts[level.digit_of(key)], 1U);
            differing |= key ^ first_key;
        });
        if (__syncthreads_or(differing != 0) != 0 && threadIdx.x == 0 &&
            level.depth == IN_RESULT_DEPTH) {
            level.buckets.items[tile.row].is_mixed = true;
        }
        if (threadIdx.x < DIGITS && counts[threadIdx.x] > 0) {
            atomicAdd(&level.counts[tile.row][threadIdx.x], counts[threadIdx.x]);
        }
    });
}

// ---- The first two levels in one pass, by a counter of 16 bits for each pair of digits ----

constexpr unsigned PAIR_THREADS = 1024;
constexpr unsigned PAIR_WORDS = DIGITS * DIGITS / 2, PAIR_BYTES = PAIR_WORDS * sizeof(uint32_t);
constexpr unsigned HALF_BITS = 16, HALF_VALUES = 1 << HALF_BITS;

struct PairCounts {
    uint32_t *words; // in shared memory
    uint32_t *of_first_digit, *of_pair;

    __device__ void add_to_totals(unsigned pair, uint32_t amount) const {
        atomicAdd(&of_first_digit[pair / DIGITS], amount);
        atomicAdd(&of_pair[pair], amount);
    }

    // Adds AMOUNT for each of the first COUNT keys. The thread that makes a counter wrap round
    // mends the totals, also for the carry into the other half of the word.
    template <unsigned COUNT, unsigned AMOUNT> __device__ void add(const uint32_t *keys) const {
        uint32_t before[COUNT];
        bool wraps[COUNT];
        bool any_wraps = false;
#pragma unroll
        for (unsigned k = 0; k < COUNT; k++) {
            const unsigned pair = keys[k] / HALF_VALUES;
            const unsigned shift = pair % 2 * HALF_BITS;
            before[k] = atomicAdd(&words[pair / 2], AMOUNT << shift);
            wraps[k] = (before[k] >> shift) % HALF_VALUES >= HALF_VALUES - AMOUNT;
            any_wraps |= wraps[k];
        }
        if (!any_wraps) {
            return;
        }
#pragma unroll
        for (unsigned k = 0; k < COUNT; k++) {
            const unsigned pair = keys[k] / HALF_VALUES;
            if (wraps[k]) {
                add_to_totals(pair, HALF_VALUES);
            }
            if (wraps[k] && pair % 2 == 0) {
                const bool wraps_too = before[k] / HALF_VALUES == HALF_VALUES - 1;
                add_to_totals(pair + 1, (wraps_too ? HALF_VALUES : 0) - 1);
            }
        }
    }
};

__global__ void __launch_bounds__(PAIR_THREADS)
    count_pairs(const uint32_t *keys, size_t n, uint32_t *of_first_digit, uint32_t *of_pair) {
    using Keys = Share<uint32_t, 4, LANES>;
    constexpr size_t SPAN = PAIR_THREADS / LANES * Keys::SPAN;
    extern __shared__ uint32_t words[];
    const PairCounts counts = {words, of_first_digit, of_pair};
    for (unsigned i = threadIdx.x; i < PAIR_WORDS; i += PAIR_THREADS) {
        words[i] = 0;
    }
    __syncthreads();
    take_turn();

    const size_t own_first = this_warp() * Keys::SPAN + this_lane() * Keys::WIDTH;
    Keys next = Keys::load(keys, blockIdx.x * SPAN + own_first, n);
    for (size_t span = blockIdx.x * SPAN; span < n; span += gridDim.x * SPAN) {
        const Keys now = next;
        if (span + gridDim.x * SPAN < n) {
            next = Keys::load(keys, span + gridDim.x * SPAN + own_first, n);
        }
#pragma unroll
        for (const auto &packet : now.at) {
            // Lanes that want the same counter take turns, so alike neighbours are added as one.
            const uint32_t differing =
                (packet[0] ^ packet[1]) | (packet[0] ^ packet[2]) | (packet[0] ^ packet[3]);
            if (differing < HALF_VALUES) {
                counts.add<1, Keys::WIDTH>(packet);
            } else {
                counts.add<Keys::WIDTH, 1>(packet);
            }
        }
    }
    if (blockIdx.x == 0 && threadIdx.x == 0) { // the keys past the end have been counted as zeros
        counts.add_to_totals(0, static_cast<uint32_t>(n - ceil_div(n, SPAN) * SPAN));
    }
    __syncthreads();

    for (unsigned row = this_warp(); row < DIGITS; row += PAIR_THREADS / LANES) {
        uint32_t sum = 0;
#pragma unroll
        for (unsigned digit = 0; digit < DIGITS; digit += LANES) {
            const unsigned pair = row * DIGITS + digit + this_lane();
            const uint32_t amount = (words[pair / 2] >> pair % 2 * HALF_BITS) % HALF_VALUES;
            if (amount > 0) {
                atomicAdd(&of_pair[pair], amount);
            }
            sum += amount;
        }
        sum = warp_sum(sum);
        if (this_lane() == 0) {
            atomicAdd(&of_first_digit[row], sum);
        }
    }
}

} // namespace
