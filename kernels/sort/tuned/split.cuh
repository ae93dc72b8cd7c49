// Moves each bucket's keys into the order of their digit. Keys with the same digit may change
// places, so atomics can deal them out, and no block waits for another.
#pragma once

#include "../../block_scan.cuh"
#include "work.cuh"

namespace {

// Lanes that want the same counter take turns, so each digit has several.
constexpr unsigned COLUMNS = 4;
struct alignas(16) Columns {
    uint32_t at[COLUMNS];
};

// A block orders its tile in shared memory first, so that it writes whole runs of keys.
template <unsigned KEYS>
__global__ void __launch_bounds__(TILE_THREADS, 2) split(Level level, unsigned blocks_ahead) {
    extern __shared__ uint32_t ordered[];
    __shared__ Columns next_places[DIGITS]; // at first, the counts
    __shared__ uint32_t moves[DIGITS];      // from a place in the tile to one in the array
    const bool has_digit = threadIdx.x < DIGITS;
    uint32_t *const own_column = next_places[0].at + threadIdx.x % COLUMNS;
    const auto take_place = [&](uint32_t key) {
        return atomicAdd(own_column + level.digit_of(key) * COLUMNS, 1U);
    };
    take_turn();
    const auto split_tile = [&](Tile tile, const Tile *later) {
        if (tile.keys.size == 0) {
            return;
        }
        const Held<TILE_THREADS, KEYS> held(level.from, tile.keys);
        if (threadIdx.x == TILE_THREADS - 1 && later != nullptr) {
            prefetch_keys(level.from, later->keys);
        }
        if (has_digit) {
            next_places[threadIdx.x] = {};
        }
        __syncthreads();
        held.each_key(take_place);
        __syncthreads();

        Columns own = has_digit ? next_places[threadIdx.x] : Columns{};
        uint32_t count = 0;
#pragma unroll
        for (uint32_t &column : own.at) {
            const uint32_t before = count;
            count += column;
            column = before;
        }
        const uint32_t in_array =
            count > 0 ? atomicAdd(&level.counts[tile.row][threadIdx.x], count) : 0;
        const uint32_t in_tile = block_scan<TILE_THREADS>(count).before;
        if (has_digit) {
#pragma unroll
            for (uint32_t &column : own.at) {
                column += in_tile;
            }
            next_places[threadIdx.x] = own;
        }
        __syncthreads();

        held.deal(ordered, take_place);
        if (has_digit) {
            moves[threadIdx.x] = in_array - in_tile;
        }
        __syncthreads();
        held.each([&](unsigned k) { return ordered[k * TILE_THREADS + threadIdx.x]; },
                  [&](unsigned k, uint32_t key) {
                      level.to[moves[level.digit_of(key)] + k * TILE_THREADS + threadIdx.x] = key;
                  });
    };
    level.tiles.share_out(split_tile, blocks_ahead);
}

// At the last level, keys with the same digit are equal. So the counts tell the result.
__global__ void __launch_bounds__(TILE_THREADS) write_counted(Level level) {
    __shared__ uint32_t starts[DIGITS];
    const auto digit_at = [&](uint32_t place) {
        unsigned digit = 0;
#pragma unroll
        for (unsigned step = DIGITS / 2; step > 0; step /= 2) {
            digit += starts[digit + step] <= place ? step : 0;
        }
        return digit;
    };
    take_turn();
    level.tiles.share_out([&](Tile tile, const Tile *) {
        const auto [first, size] = tile.keys;
        const uint32_t least = level.from[first] / DIGITS * DIGITS;
        if (threadIdx.x < DIGITS) {
            starts[threadIdx.x] = level.counts[tile.row][threadIdx.x];
        }
        __syncthreads();
        const unsigned digit = digit_at(first);
        const bool is_plain = digit == digit_at(first + size - 1);
#pragma unroll 4
        for (unsigned k = threadIdx.x; k < size; k += TILE_THREADS) {
            level.to[first + k] = least + (is_plain ? digit : digit_at(first + k));
        }
        __syncthreads();
    });
}

} // namespace
