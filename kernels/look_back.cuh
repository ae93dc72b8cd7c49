// The board on which blocks tell later ones their sums, for the decoupled look-back of Merrill and
// Garland (2016). A block posts its own sum at once. It then adds up earlier notices until one
// reaches back to the start, and posts the result in turn. It waits only for blocks with a lower
// index, which a card starts first.
//
// Every launch writes every slot, and marks it with its turn. So the board is cleared only once.
#pragma once

#include "launch.cuh"

struct Notice {
    uint32_t sum;
    bool from_start;
};

struct Board {
    uint64_t *slots;
    uint32_t turn; // 0 when it is clear, and then 1 and 2 alternately

    // A notice is one word, so it needs no fence.
    __device__ void post(size_t slot, Notice notice) const {
        volatile uint64_t *word = slots + slot;
        *word = uint64_t{turn} << 33 | uint64_t{notice.from_start} << 32 | notice.sum;
    }

    // Several looks can be under way together, before any is waited for.
    __device__ uint64_t look_at(size_t slot) const {
        const volatile uint64_t *word = slots + slot;
        return *word;
    }

    __device__ Notice wait_for(size_t slot, uint64_t seen) const {
        while (seen >> 33 != turn) {
            __nanosleep(20);
            seen = look_at(slot);
        }
        return {static_cast<uint32_t>(seen), (seen >> 32 & 1) == 1};
    }
};

// For a variant's `setup` and `teardown`: the state is the board.
inline be_status open_board(uint64_t *slots, size_t count, void **state) {
    BE_CUDA_TRY(cudaMemsetAsync(slots, 0, count * sizeof *slots));
    *state = new Board{slots, 0};
    return BE_OK;
}

inline void close_board(void *state) {
    delete static_cast<Board *>(state);
}

// Call it once for each launch.
inline Board next_turn(const be_call *call) {
    Board *board = static_cast<Board *>(call->state);
    board->turn = board->turn % 2 + 1;
    return *board;
}
