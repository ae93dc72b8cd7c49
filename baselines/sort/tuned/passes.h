/* Sorts keys that fit one core's cache, by a radix sort from the lowest digit. One reading counts
 * all the digits, and then each takes one pass. */
#ifndef BE_SORT_PASSES_H
#define BE_SORT_PASSES_H

#include "digits.h"

enum { MAX_INSERTED = 48, MAX_PASSES = 4 };

/* Two places as long as the keys. The second may be where they come from. */
typedef struct {
    uint32_t *at[2];
} detours;

typedef struct {
    uint32_t least, most;
} key_range;

BE_INLINE key_range range_of(const uint32_t *keys, size_t n) {
    key_range range = {UINT32_MAX, 0};
    for (size_t i = 0; i < n; i++) {
        range.least = keys[i] < range.least ? keys[i] : range.least;
        range.most = keys[i] > range.most ? keys[i] : range.most;
    }
    return range;
}

BE_INLINE void insertion_sort(const uint32_t *keys, uint32_t *sorted, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const uint32_t key = keys[i];
        size_t place = i;
        for (; place > 0 && sorted[place - 1] > key; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = key;
    }
}

BE_INLINE void counts_to_starts(uint32_t *counts, size_t values) {
    uint32_t start = 0;
    for (size_t value = 0; value < values; value++) {
        const uint32_t count = counts[value];
        counts[value] = start;
        start += count;
    }
}

BE_INLINE void move_by_digit(const uint32_t *restrict from, uint32_t *restrict to, size_t n,
                             digit d, uint32_t *restrict next) {
#pragma GCC unroll 4
    for (size_t i = 0; i < n; i++) {
        const uint32_t key = from[i];
        to[next[digit_of(key, d)]++] = key;
    }
}

/* `passes` is a constant of at least 2, so the last pass may write where the first has read. */
BE_INLINE void radix_sort(const uint32_t *keys, uint32_t *sorted, size_t n, unsigned bits,
                          unsigned passes, detours via, uint32_t *restrict next) {
    const unsigned width = (bits + passes - 1) / passes;
    const size_t values = (size_t)1 << width;
    memset(next, 0, passes * values * sizeof *next);
#pragma GCC unroll 2
    for (size_t i = 0; i < n; i++) {
        const uint32_t key = keys[i];
#pragma GCC unroll 4
        for (unsigned pass = 0; pass < passes; pass++) {
            (next + pass * values)[digit_of(key, (digit){pass * width, width})]++;
        }
    }
    const uint32_t *from = keys;
    for (unsigned pass = 0; pass < passes; pass++) {
        uint32_t *to = pass + 1 == passes ? sorted : via.at[pass % 2];
        counts_to_starts(next + pass * values, values);
        move_by_digit(from, to, n, (digit){pass * width, width}, next + pass * values);
        from = to;
    }
}

/* The keys may be at `sorted` already. */
BE_INLINE void sort_in_passes(be_isa isa, const uint32_t *keys, uint32_t *sorted, size_t n,
                              detours via) {
    if (n <= MAX_INSERTED) {
        insertion_sort(keys, sorted, n);
        return;
    }
    if (copy_if_in_order(isa, keys, sorted, 0, n, false)) {
        return;
    }
    const key_range range = range_of(keys, n);
    const unsigned bits = bits_in(range.least ^ range.most);
    /* A wider digit saves a pass only if there are more keys than counters. */
    const size_t widest = be_min_size(bits_in(n) - 1, MAX_WIDTH);
    uint32_t counters[3 * MAX_DIGITS]; /* four digits have at most 8 bits each */
    if (bits <= 2 * widest) {
        radix_sort(keys, sorted, n, bits, 2, via, counters);
    } else if (bits <= 3 * widest) {
        radix_sort(keys, sorted, n, bits, 3, via, counters);
    } else {
        radix_sort(keys, sorted, n, bits, MAX_PASSES, via, counters);
    }
}

#endif
