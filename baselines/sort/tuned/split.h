/* One thread's part in splitting keys into buckets by one digit. */
#ifndef BE_SORT_SPLIT_H
#define BE_SORT_SPLIT_H

#include "digits.h"

enum { LINE_KEYS = BE_LINE_BYTES / sizeof(uint32_t), BUFFER_KEYS = 2 * LINE_KEYS };

/* A stretch of the keys. Its length fits 32 bits. */
typedef struct {
    _Alignas(BE_LINE_BYTES) uint32_t counts[MAX_DIGITS];
    size_t starts[MAX_DIGITS]; /* where its keys with each digit go */
} piece;

/* One for each thread. */
typedef struct {
    _Alignas(BE_LINE_BYTES) uint32_t keys[MAX_DIGITS][BUFFER_KEYS];
} split_buffers;

/* Returns the bits in which some key differs from `other`. */
BE_INLINE uint32_t count_digits(const uint32_t *restrict keys, size_t n, digit d, uint32_t other,
                                uint32_t *restrict counts) {
    enum { STEP = 256, AHEAD = 4 * STEP };
    memset(counts, 0, values_of(d) * sizeof *counts);
    uint32_t differing = 0;
    for (size_t begin = 0; begin < n; begin += STEP) {
        const size_t end = be_min_size(n, begin + STEP);
        for (size_t i = begin; i < end; i += LINE_KEYS) {
            __builtin_prefetch(keys + i + AHEAD, 0, BE_INTO_L2);
        }
        for (size_t i = begin; i < end; i++) {
            differing |= keys[i] ^ other;
        }
#pragma GCC unroll 4
        for (size_t i = begin; i < end; i++) {
            counts[digit_of(keys[i], d)]++;
        }
    }
    return differing;
}

/* Places from here on count from a multiple of BUFFER_KEYS in memory, so a key has the same
 * position in its buffer as in the lines that it will go to. */
BE_INLINE void empty_part(const uint32_t *buffer, uint32_t *to, size_t skew, size_t begin,
                          size_t end) {
    memcpy(to + (begin - skew), buffer + begin % BUFFER_KEYS, (end - begin) * sizeof *to);
}

/* Keys gather in a small buffer for each bucket, and leave it as whole lines that bypass the cache
 * (Wassenberg and Sanders, "Engineering a Multi-core Radix Sort", 2011). A bucket's first and last
 * lines are shared with other pieces, and so take ordinary stores. */
BE_INLINE void split_streaming(be_isa isa, const uint32_t *restrict keys, size_t n, digit d,
                               const size_t *restrict starts, uint32_t *restrict to,
                               split_buffers *restrict buffers) {
    const size_t skew = (uintptr_t)to / sizeof *to % BUFFER_KEYS;
    size_t next[MAX_DIGITS];
    for (size_t value = 0; value < values_of(d); value++) {
        next[value] = starts[value] + skew;
    }
    for (size_t i = 0; i < n; i++) {
        const uint32_t key = keys[i];
        const size_t value = digit_of(key, d);
        uint32_t *buffer = buffers->keys[value];
        buffer[next[value] % BUFFER_KEYS] = key;
        const size_t end = ++next[value];
        if (__builtin_expect(end % BUFFER_KEYS != 0, 1)) {
            continue;
        }
        if (end - BUFFER_KEYS < starts[value] + skew) {
            empty_part(buffer, to, skew, starts[value] + skew, end);
            continue;
        }
        for (size_t j = 0; j < BUFFER_KEYS; j += LINE_KEYS) {
            be_stream_line(isa, to + (end - BUFFER_KEYS - skew + j), buffer + j);
        }
    }
    for (size_t value = 0; value < values_of(d); value++) {
        const size_t end = next[value];
        const size_t waiting = be_min_size(end % BUFFER_KEYS, end - starts[value] - skew);
        empty_part(buffers->keys[value], to, skew, end - waiting, end);
    }
    be_end_streaming();
}

BE_INLINE void split_in_cache(const uint32_t *restrict keys, size_t n, digit d,
                              size_t *restrict next, uint32_t *restrict to) {
#pragma GCC unroll 4
    for (size_t i = 0; i < n; i++) {
        const uint32_t key = keys[i];
        to[next[digit_of(key, d)]++] = key;
    }
}

#endif
