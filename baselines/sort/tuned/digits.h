/* What both levels of the radix sort know of keys and their digits. */
#ifndef BE_SORT_DIGITS_H
#define BE_SORT_DIGITS_H

#include "../../cache.h"
#include "../../sizes.h"

enum { KEY_BITS = 32 };
/* More counters and places to write to would not stay in the nearest caches. */
enum { MAX_WIDTH = 11, MAX_DIGITS = 1 << MAX_WIDTH };

/* `width` bits of a key, from bit `shift` up. */
typedef struct {
    unsigned shift, width;
} digit;

BE_INLINE size_t values_of(digit d) {
    return (size_t)1 << d.width;
}

BE_INLINE size_t digit_of(uint32_t key, digit d) {
    return (key >> d.shift) & (values_of(d) - 1);
}

/* How many bits it takes to write the number. */
BE_INLINE unsigned bits_in(uint64_t number) {
    return number == 0 ? 0 : 64 - (unsigned)__builtin_clzll(number);
}

/* Whether keys[begin, end) go on in order from the key before them. They are copied to `copy` for
 * as long as they do, unless that is where they are. Keys in no order end this at once. */
BE_INLINE bool copy_if_in_order(be_isa isa, const uint32_t *keys, uint32_t *copy, size_t begin,
                                size_t end, bool streaming) {
    enum { LINE = BE_LINE_BYTES / sizeof *keys, STEP = 16 * LINE };
    for (size_t i = begin; i < end;) {
        /* From the second step on, they start at a line of the copy. */
        const size_t stop =
            be_min_size(end, i + STEP - (uintptr_t)(copy + i) / sizeof *copy % LINE);
        unsigned descents = 0;
        for (size_t j = i + (i == 0); j < stop; j++) {
            descents |= keys[j - 1] > keys[j];
        }
        if (descents > 0) {
            return false;
        }
        if (copy != keys && streaming && stop - i == STEP) {
            for (size_t j = i; j < stop; j += LINE) {
                be_stream_line(isa, copy + j, keys + j);
            }
        } else if (copy != keys) {
            memcpy(copy + i, keys + i, (stop - i) * sizeof *keys);
        }
        i = stop;
    }
    return true;
}

#endif
