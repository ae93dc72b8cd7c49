// The board on which blocks tell later ones their sums, for the decoupled look-back of Merrill and
// Garland (2016). A block posts its own sum at once. It then adds up earlier notices until one
// reaches back to the start, and posts the result in turn.
//
// A card may start blocks in any order. So a block takes a ticket for its tile, and those that it
// waits for have started already.
//
// Every launch writes every slot, and marks it with its turn. So the board is cleared only once.
#pragma once

#include "launch.cuh"

struct Notice {
    uint32_t sum;
    bool from_start;
};

struct Ticket {
    unsigned tile;
    uint32_t turn; // 1 and 2 alternately; a clear slot has 0
};

struct Board {
    unsigned *tickets; // it counts through two launches, and starts again
    uint64_t *slots;

    // Every thread of the block calls it once.
    __device__ Ticket take_ticket() const {
        __shared__ unsigned number;
        if (gridDim.x == 1) {
            return {0, 1};
        }
        if (threadIdx.x == 0) {
            number = atomicInc(tickets, 2 * gridDim.x - 1);
        }
        __syncthreads();
        return number < gridDim.x ? Ticket{number, 1} : Ticket{number - gridDim.x, 2};
    }

    // A notice is one word, so it needs no fence.
    __device__ void post(Ticket own, Notice notice) const {
        volatile uint64_t *word = slots + own.tile;
        *word = uint64_t{own.turn} << 33 | uint64_t{notice.from_start} << 32 | notice.sum;
    }

    __device__ Notice wait_for(Ticket other) const {
        const volatile uint64_t *word = slots + other.tile;
        uint64_t seen = *word;
        while (seen >> 33 != other.turn) {
            __nanosleep(20);
            seen = *word;
        }
        return {static_cast<uint32_t>(seen), (seen >> 32 & 1) == 1};
    }
};

// The tickets have a cache line to themselves.
constexpr size_t TICKET_SLOTS = 16;

inline size_t board_bytes(size_t tiles) {
    return (TICKET_SLOTS + tiles) * sizeof(uint64_t);
}

// The memory must be all 0 before the first launch.
inline Board board_in(void *memory) {
    return {static_cast<unsigned *>(memory), static_cast<uint64_t *>(memory) + TICKET_SLOTS};
}
