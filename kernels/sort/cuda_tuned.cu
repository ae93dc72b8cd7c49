// A radix sort by four digits of 8 bits, after Onesweep (Adinets and Merrill, 2022). One launch
// counts all the digits. Each pass then reads and writes every key once: a block sorts its tile in
// shared memory, and learns by decoupled look-back where its keys of each digit belong.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../byte_counts.cuh"
#include "../look_back.cuh"
#include "../prefetch.cuh"

constexpr unsigned THREADS = 384, WARPS = THREADS / LANES, RESIDENT = 2;
constexpr unsigned KEYS_PER_THREAD = 22, TILE = THREADS * KEYS_PER_THREAD;
constexpr unsigned DIGIT_BITS = 8;
constexpr unsigned LOOKS = 2; // at earlier tiles, under way together
constexpr size_t TILES_AHEAD = 128;

static __device__ unsigned digit_of(uint32_t key, unsigned shift) {
    return key >> shift & 0xff;
}

// Gives the warp's keys the next places for their digits, in the order of the lanes.
static __device__ unsigned take_place_in_order(uint32_t *next_places, unsigned digit) {
    unsigned alike = ALL_LANES;
#pragma unroll
    for (unsigned bit = 0; bit < DIGIT_BITS; bit++) {
        const bool is_set = (digit >> bit & 1) == 1;
        const unsigned set = __ballot_sync(ALL_LANES, is_set);
        alike &= is_set ? set : ~set;
    }
    const auto earlier = static_cast<unsigned>(__popc(alike & ((1U << this_lane()) - 1)));
    const unsigned first =
        earlier == 0 ? atomicAdd(&next_places[digit], static_cast<unsigned>(__popc(alike))) : 0;
    return __shfl_sync(ALL_LANES, first, __ffs(alike) - 1) + earlier;
}

using Keys = uint32_t[KEYS_PER_THREAD];

// What it takes to keep a warp's keys in the order that the earlier passes gave them.
enum class Order {
    SAME_DIGIT, // they stay together as they are
    ANY,        // they are equal in all earlier digits, which is usual among many keys
    BY_LANES
};

static __device__ Order order_of(const Keys &keys, unsigned shift) {
    const uint32_t first = __shfl_sync(ALL_LANES, keys[0], 0);
    uint32_t differing = 0;
#pragma unroll
    for (const uint32_t key : keys) {
        differing |= key ^ first;
    }
    differing = warp_or(differing);
    if (digit_of(differing, shift) == 0) {
        return Order::SAME_DIGIT;
    }
    return (differing & ((1U << shift) - 1)) == 0 ? Order::ANY : Order::BY_LANES;
}

static __device__ void sort_in_warp(const Keys &keys, unsigned shift, Order order,
                                    uint32_t *next_places, uint32_t *sorted) {
    if (order == Order::SAME_DIGIT) {
        const unsigned first = next_places[digit_of(keys[0], shift)] + this_lane();
#pragma unroll
        for (unsigned k = 0; k < KEYS_PER_THREAD; k++) {
            sorted[first + k * LANES] = keys[k];
        }
    } else if (order == Order::ANY) {
#pragma unroll
        for (const uint32_t key : keys) {
            sorted[atomicAdd(&next_places[digit_of(key, shift)], 1U)] = key;
        }
    } else {
#pragma unroll
        for (const uint32_t key : keys) {
            sorted[take_place_in_order(next_places, digit_of(key, shift))] = key;
        }
    }
}

// Where the tile's first key with this thread's digit belongs. It posts where the last one ends.
static __device__ uint32_t place_in_output(Board board, uint32_t count, uint32_t start_of_digit) {
    uint32_t place = start_of_digit;
    bool is_complete = blockIdx.x == 0;
    for (unsigned end = blockIdx.x; !is_complete; end -= LOOKS) {
        const auto slot = [=](unsigned look) {
            return size_t{end - min(look + 1, end)} * BYTE_VALUES + threadIdx.x;
        };
        uint64_t seen[LOOKS];
#pragma unroll
        for (unsigned look = 0; look < LOOKS; look++) {
            seen[look] = board.look_at(slot(look));
        }
#pragma unroll
        for (unsigned look = 0; look < LOOKS; look++) {
            if (!is_complete) {
                const Notice notice = board.wait_for(slot(look), seen[look]);
                place += notice.sum;
                is_complete = notice.from_start;
            }
        }
    }
    board.post(size_t{blockIdx.x} * BYTE_VALUES + threadIdx.x, {place + count, true});
    return place;
}

// `totals` has the number of keys with each digit. Each of the first 256 threads looks after one.
static __global__ void __launch_bounds__(THREADS, RESIDENT)
    pass(const uint32_t *from, uint32_t *to, size_t n, unsigned shift, const uint32_t *totals,
         Board board) {
    __shared__ uint32_t next_places[WARPS][BYTE_VALUES]; // at first, the counts
    __shared__ uint32_t sorted[TILE];
    __shared__ uint32_t moves[BYTE_VALUES]; // from a place in the tile to one in the output
    const bool has_digit = threadIdx.x < BYTE_VALUES;
    const size_t first = size_t{blockIdx.x} * TILE;
    const auto size = static_cast<unsigned>(n - first < TILE ? n - first : TILE);

    // Only the first tile needs the totals, as the others look back to it.
    uint32_t start_of_digit = 0;
    if (blockIdx.x == 0) {
        start_of_digit = block_scan<THREADS>(has_digit ? totals[threadIdx.x] : 0).before;
    }

    // The last tile is filled up with the largest key, which stays at its end.
    Keys keys;
    const unsigned own_first = this_warp() * KEYS_PER_THREAD * LANES + this_lane();
    const uint32_t *own = from + first + own_first;
#pragma unroll
    for (unsigned k = 0; k < KEYS_PER_THREAD; k++) {
        keys[k] = own_first + k * LANES < size ? __ldcs(own + k * LANES) : UINT32_MAX;
    }
    if (threadIdx.x == 0 && first + (TILES_AHEAD + 1) * TILE <= n) {
        prefetch(from + first + TILES_AHEAD * TILE, TILE * sizeof *from);
    }
    for (unsigned digit = this_lane(); digit < BYTE_VALUES; digit += LANES) {
        next_places[this_warp()][digit] = 0;
    }
    __syncwarp();
#pragma unroll
    for (const uint32_t key : keys) {
        atomicAdd(&next_places[this_warp()][digit_of(key, shift)], 1U);
    }
    __syncthreads();

    // The counts are posted before the tile is sorted, so that later blocks seldom wait for them.
    uint32_t count = 0;
    if (has_digit) {
        for (auto &of_warp : next_places) {
            const uint32_t before = count;
            count += of_warp[threadIdx.x];
            of_warp[threadIdx.x] = before;
        }
        if (blockIdx.x > 0) {
            board.post(size_t{blockIdx.x} * BYTE_VALUES + threadIdx.x, {count, false});
        }
    }
    const uint32_t start_in_tile = block_scan<THREADS>(count).before;
    if (has_digit) {
        for (auto &of_warp : next_places) {
            of_warp[threadIdx.x] += start_in_tile;
        }
    }
    __syncthreads();

    sort_in_warp(keys, shift, size == TILE ? order_of(keys, shift) : Order::BY_LANES,
                 next_places[this_warp()], sorted);
    if (has_digit) {
        moves[threadIdx.x] = place_in_output(board, count, start_of_digit) - start_in_tile;
    }
    __syncthreads();

#pragma unroll
    for (unsigned k = 0; k < KEYS_PER_THREAD; k++) {
        const unsigned i = k * THREADS + threadIdx.x;
        if (i < size) {
            to[moves[digit_of(sorted[i], shift)] + i] = sorted[i];
        }
    }
}

// The workspace has this, then the board, and then room for the keys.
struct alignas(256) Counts {
    Tally tally;
    uint32_t totals[WORD_BYTES][BYTE_VALUES];
};

static size_t tiles(const be_call *call) {
    return ceil_div(call->dims[0], TILE);
}

static uint64_t *slots(const be_call *call) {
    return reinterpret_cast<uint64_t *>(static_cast<Counts *>(call->workspace) + 1);
}

static be_status applies(const be_call *call) {
    return call->dims[0] <= UINT32_MAX ? BE_OK
                                       : be_fail(BE_UNSUPPORTED, "it sorts fewer than 2^32 keys");
}

static size_t workspace_bytes(const be_call *call) {
    return sizeof(Counts) + tiles(call) * BYTE_VALUES * sizeof(uint64_t) +
           call->dims[0] * sizeof(uint32_t);
}

static be_status setup(const be_call *call, void **state) {
    BE_CUDA_TRY(cudaMemsetAsync(call->workspace, 0, sizeof(Counts)));
    return open_board(slots(call), tiles(call) * BYTE_VALUES, state);
}

static be_status run(const be_call *call) {
    const size_t n = call->dims[0];
    auto *counts = static_cast<Counts *>(call->workspace);
    auto *spare = reinterpret_cast<uint32_t *>(slots(call) + tiles(call) * BYTE_VALUES);
    const auto *from = static_cast<const uint32_t *>(call->operands[0]);
    BE_TRY(count_bytes<WORD_BYTES>(from, n * WORD_BYTES, &counts->tally, counts->totals[0]));
    for (unsigned place = 0; place < WORD_BYTES; place++) {
        uint32_t *to = place % 2 == 0 ? spare : static_cast<uint32_t *>(call->operands[1]);
        pass<<<static_cast<unsigned>(tiles(call)), THREADS>>>(
            from, to, n, place * DIGIT_BITS, counts->totals[place], next_turn(call));
        from = to;
    }
    return launched();
}

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "sort",
             .summary = "a radix sort with one launch for each digit",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_EXACT},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .setup = setup, .run = run,
            .teardown = close_board),
};
