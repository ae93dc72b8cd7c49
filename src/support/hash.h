/* A 64-bit hash that tells contents apart. It is not made to resist forgery. */
#ifndef BE_SUPPORT_HASH_H
#define BE_SUPPORT_HASH_H

#include <string.h>

#include "support/random.h"

/* The sum over words [first, end) of eight bytes each. A sum can be made in pieces, in any order.
 */
static inline uint64_t be_hash_words(const void *bytes, size_t first, size_t end) {
    uint64_t sum = 0;
    for (size_t i = first; i < end; i++) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + i * sizeof word, sizeof word);
        sum += be_random_at(word, i);
    }
    return sum;
}

/* What is left after the last whole word. */
static inline uint64_t be_hash_tail(const void *bytes, size_t size) {
    uint64_t tail = 0;
    memcpy(&tail, (const char *)bytes + size - size % sizeof tail, size % sizeof tail);
    return be_random_at(tail, ~(uint64_t)size);
}

/* Adds some bytes to `hash`, which starts as 0. */
static inline uint64_t be_hash(uint64_t hash, const void *bytes, size_t size) {
    return be_random_at(hash, 0) ^
           (be_hash_words(bytes, 0, size / sizeof hash) + be_hash_tail(bytes, size));
}

static inline uint64_t be_hash_text(uint64_t hash, const char *text) {
    return be_hash(hash, text, strlen(text));
}

#endif
