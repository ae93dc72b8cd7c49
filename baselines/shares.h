/* Divides a range among threads whose speeds differ. Each thread has an equal share, as under
 * schedule(static), so it finds its data in its own cache and on its own memory node. It takes that
 * share chunk by chunk, and then takes the chunks that the others have not yet come to.
 *
 *     const be_shares shares = be_share_out(n, BE_LINE_REALS, threads, chunks_each, workspace);
 *     #pragma omp parallel
 *     for (be_chunk chunk = be_no_chunk(); be_next_chunk(&shares, &chunk);) { ... } */
#ifndef BE_BASELINES_SHARES_H
#define BE_BASELINES_SHARES_H

#include <omp.h>
#include <stdatomic.h>

#include "cache.h"
#include "sizes.h"

/* One for each thread. */
typedef struct {
    _Alignas(BE_LINE_BYTES) atomic_size_t taken;
} be_share;

typedef struct {
    size_t n, chunk_length;
    size_t threads, chunks_each;
    be_share *of;
} be_shares;

typedef struct {
    size_t index;      /* below threads * chunks_each, in the order of the range */
    size_t begin, end; /* the last chunks may be empty */
    size_t shares_done;
} be_chunk;

/* Chunks start at multiples of `unit`. With one chunk each, nothing is taken from others, and no
 * counter is touched. The team must have `threads` threads. */
static inline be_shares be_share_out(size_t n, size_t unit, size_t threads, size_t chunks_each,
                                     be_share *counters) {
    for (size_t t = 0; t < threads && chunks_each > 1; t++) {
        atomic_init(&counters[t].taken, 0);
    }
    const size_t round = unit * threads * chunks_each;
    return (be_shares){n, be_divide_up(n, round) * unit, threads, chunks_each, counters};
}

static inline be_chunk be_no_chunk(void) {
    return (be_chunk){0, 0, 0, 0};
}

static inline void be_place_chunk(const be_shares *shares, size_t index, be_chunk *chunk) {
    const size_t begin = index * shares->chunk_length;
    const size_t end = begin + shares->chunk_length;
    chunk->index = index;
    chunk->begin = be_min_size(begin, shares->n);
    chunk->end = be_min_size(end, shares->n);
}

/* False once every chunk has been taken. */
static inline bool be_next_chunk(const be_shares *shares, be_chunk *chunk) {
    const size_t thread = (size_t)omp_get_thread_num();
    if (shares->chunks_each == 1) {
        be_place_chunk(shares, thread, chunk);
        return chunk->shares_done++ == 0;
    }
    for (; chunk->shares_done < shares->threads; chunk->shares_done++) {
        const size_t owner = (thread + chunk->shares_done) % shares->threads;
        const size_t turn =
            atomic_fetch_add_explicit(&shares->of[owner].taken, 1, memory_order_relaxed);
        if (turn < shares->chunks_each) {
            be_place_chunk(shares, owner * shares->chunks_each + turn, chunk);
            return true;
        }
    }
    return false;
}

#endif
