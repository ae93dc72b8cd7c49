// Turns a level's counts into places, and lists the work that its split will leave.
#pragma once

#include "../../block_scan.cuh"
#include "work.cuh"

namespace {

// Jobs come in classes, by the size of the block that they need. A call may use only the first.
constexpr unsigned JOB_CLASSES = 3;

struct Limits {
    unsigned tile_keys, job_keys[JOB_CLASSES];
    unsigned joined_keys; // in a job of several parts; any class holds them
};

struct Jobs {
    List<Job> of_class[JOB_CLASSES];
};

// Tiles end on cache lines, so only a bucket's first one starts within a line.
__device__ inline unsigned tiles_in(Stretch keys, Limits limits) {
    return (keys.first % LINE_KEYS + keys.size - 1) / limits.tile_keys + 1;
}

__device__ inline Stretch tile_of(Stretch keys, unsigned index, Limits limits) {
    const unsigned skipped = index == 0 ? 0 : index * limits.tile_keys - keys.first % LINE_KEYS;
    const unsigned first = keys.first + skipped;
    return {first, min(keys.size - skipped, limits.tile_keys - first % LINE_KEYS)};
}

// Makes all the keys one bucket, and clears the rest. It has a block for each row of `second`.
__global__ void __launch_bounds__(DIGITS)
    begin(uint32_t n, Limits limits, Level first, Level second, unsigned *other_lengths,
          unsigned other_lists) {
    let_next_kernel_start();
    const Stretch all = {0, n};
    const unsigned thread = blockIdx.x * DIGITS + threadIdx.x;
    second.counts[blockIdx.x][threadIdx.x] = 0;
    for (unsigned i = thread; i < tiles_in(all, limits); i += gridDim.x * DIGITS) {
        first.tiles.items[i] = {tile_of(all, i, limits), 0, 0};
    }
    if (thread < DIGITS) {
        first.counts[0][thread] = 0;
    }
    if (thread < other_lists) {
        other_lengths[thread] = 0;
    }
    if (thread == 0) {
        first.buckets.items[0] = {all, 0, 0, true};
        *first.buckets.length = 1;
        *first.tiles.length = tiles_in(all, limits);
    }
}

// Each thread brings its digit's part, which becomes a bucket if it is too large for a job.
__device__ void list_buckets(Stretch part, Limits limits, Level next) {
    constexpr unsigned OWN_TILES = 8; // the whole warp lists any others
    const bool is_large = part.size > limits.job_keys[JOB_CLASSES - 1];
    const unsigned tiles = is_large ? tiles_in(part, limits) : 0;
    const unsigned index = is_large ? next.buckets.extend(1) : 0;
    const unsigned first_tile = is_large ? next.tiles.extend(tiles) : 0;
    const unsigned row = next.depth < FIRST_LISTED_DEPTH ? threadIdx.x : index;
    if (is_large) {
        next.buckets.items[index] = {part, row, first_tile, false};
    }
    for (unsigned i = 0; i < min(tiles, OWN_TILES); i++) {
        next.tiles.items[first_tile + i] = {tile_of(part, i, limits), row, part.first};
    }
    each_lane_with(tiles > OWN_TILES, [&](auto its) {
        const Stretch keys = {its(part.first), its(part.size)};
        const unsigned its_row = its(row);
        Tile *const listed = next.tiles.items + its(first_tile);
        for (unsigned end = its(tiles), i = OWN_TILES + this_lane(); i < end; i += LANES) {
            listed[i] = {tile_of(keys, i, limits), its_row, keys.first};
        }
    });
    each_lane_with(is_large && next.depth >= FIRST_LISTED_DEPTH, [&](auto its) {
        uint32_t *const counts = next.counts[its(row)];
#pragma unroll
        for (unsigned digit = 0; digit < DIGITS; digit += LANES) {
            counts[digit + this_lane()] = 0;
        }
    });
}

// Neighbouring parts are joined into one job while they are small. `starts` has one more than
// there are digits.
__device__ void list_jobs(const uint32_t *starts, const uint32_t *from, Limits limits, Jobs jobs) {
    __shared__ unsigned ends[DIGITS];
    __shared__ bool starts_job[DIGITS];
    const unsigned digit = threadIdx.x;
    unsigned end = digit + 1; // of a job that would start here
#pragma unroll
    for (unsigned step = DIGITS / 2; step > 0; step /= 2) {
        const bool fits =
            end + step <= DIGITS && starts[end + step] - starts[digit] <= limits.joined_keys;
        end += fits ? step : 0;
    }
    ends[digit] = end;
    starts_job[digit] = false;
    __syncthreads();
    // A digit that no job could reach starts a chain of them, which runs up to the next such digit.
    if (digit == 0 || ends[digit - 1] == digit) {
        starts_job[digit] = true;
        for (unsigned next = end; next < DIGITS && ends[next - 1] > next; next = ends[next]) {
            starts_job[next] = true;
        }
    }
    __syncthreads();
    const unsigned size = starts_job[digit] ? starts[end] - starts[digit] : 0;
#pragma unroll
    for (unsigned i = 0; i < JOB_CLASSES; i++) {
        if (size > (i == 0 ? 0 : limits.job_keys[i - 1]) && size <= limits.job_keys[i]) {
            jobs.of_class[i].items[jobs.of_class[i].extend(1)] = {{starts[digit], size}, from};
        }
    }
}

// A block takes a bucket, and each thread a digit. The last level does not use `next`.
__global__ void __launch_bounds__(DIGITS) plan(Level level, Level next, Jobs jobs, Limits limits) {
    __shared__ uint32_t starts[DIGITS + 1];
    take_turn();
    level.buckets.share_out([&](Bucket bucket, const Bucket *) {
        if (level.depth == IN_RESULT_DEPTH && !bucket.is_mixed) {
            for (unsigned k = threadIdx.x; k < tiles_in(bucket.keys, limits); k += DIGITS) {
                level.tiles.items[bucket.first_tile + k].keys.size = 0;
            }
            return;
        }
        uint32_t &count = level.counts[bucket.row][threadIdx.x];
        const uint32_t size = count;
        const Stretch part = {bucket.keys.first + block_scan<DIGITS>(size).before, size};
        count = starts[threadIdx.x] = part.first;
        if (threadIdx.x == DIGITS - 1) {
            starts[DIGITS] = part.first + part.size;
        }
        __syncthreads();
        if (level.depth + 1 < LEVELS) {
            list_buckets(part, limits, next);
            list_jobs(starts, level.to, limits, jobs);
        }
    });
}

} // namespace
