/* Sorts a leaf, which is a bucket that fits one core's cache. With AVX-512, one pass deals its keys
 * into groups so small that a network sorts each in registers. Without it, and for a group that
 * turns out too large, it takes a pass for each digit. */
#ifndef BE_SORT_LEAF_H
#define BE_SORT_LEAF_H

#include "network.h"
#include "tables.h"

enum { MAX_LEAF = 3 << 16 };
/* With this many random keys on average, one group in 200 is too large for the network. */
enum { GOOD_GROUP = 20, MAX_GROUPS = MAX_LEAF / GOOD_GROUP + NETWORKS };

/* One for each thread. */
typedef struct {
    uint32_t bounds[MAX_GROUPS + 1];
    _Alignas(BE_LINE_BYTES) uint32_t keys[]; /* room for two leaves */
} leaf_space;

/* The groups are equal parts of the keys' range. */
typedef struct {
    size_t count;
    uint32_t least;
    uint64_t scale;
} grouping;

BE_INLINE size_t group_of(uint32_t key, grouping groups) {
    return (key - groups.least) * groups.scale >> KEY_BITS;
}

/* Leaves the size of group g in bounds[g + 1]. */
BE_INLINE grouping count_groups(const uint32_t *restrict keys, size_t n, size_t count,
                                uint32_t *restrict bounds) {
    const key_range range = range_of(keys, n);
    const grouping groups = {count, range.least,
                             ((uint64_t)count << KEY_BITS) /
                                 ((uint64_t)range.most - range.least + 1)};
    memset(bounds, 0, (count + 1) * sizeof *bounds);
#pragma GCC unroll 4
    for (size_t i = 0; i < n; i++) {
        bounds[group_of(keys[i], groups) + 1]++;
    }
    return groups;
}

/* Group g, once counted, goes to [bounds[g], bounds[g + 1]). */
BE_INLINE void deal(const uint32_t *restrict keys, size_t n, grouping groups,
                    uint32_t *restrict bounds, uint32_t *restrict dealt) {
    uint32_t *next = bounds + 1; /* each moves from its group's start to its end */
    counts_to_starts(next, groups.count);
#pragma GCC unroll 4
    for (size_t i = 0; i < n; i++) {
        const uint32_t key = keys[i];
        dealt[next[group_of(key, groups)]++] = key;
    }
}

/* For a short leaf, which may not repay the counters of four passes. Once it is dealt and its large
 * groups are sorted, no key is far from its place. The keys must not be at `sorted`. */
static void sort_by_dealing(be_isa isa, const uint32_t *keys, uint32_t *sorted, size_t n,
                            leaf_space *space) {
    enum { KEYS_EACH = 4 };
    const grouping groups =
        count_groups(keys, n, be_min_size(n / KEYS_EACH + 1, MAX_GROUPS), space->bounds);
    deal(keys, n, groups, space->bounds, sorted);
    for (size_t group = 0; group < groups.count; group++) {
        uint32_t *first = sorted + space->bounds[group];
        const size_t length = space->bounds[group + 1] - space->bounds[group];
        if (length > MAX_INSERTED) {
            sort_in_passes_for[isa](first, first, length,
                                    (detours){{space->keys, space->keys + n}});
        }
    }
    insertion_sort(sorted, sorted, n);
}

#ifdef __x86_64__

/* Whether many keys are in groups too large for the network, and too small to repay passes of their
 * own. So it is where they thicken towards the middle of their range. */
BE_INLINE bool is_crowded(const uint32_t *counts, size_t groups, size_t n) {
    enum { FEWEST_FOR_PASSES = 256 };
    uint32_t awkward = 0;
    for (size_t g = 0; g < groups; g++) {
        awkward += counts[g] > NETWORK_KEYS && counts[g] < FEWEST_FOR_PASSES ? counts[g] : 0;
    }
    return awkward > n / 3;
}

BE_TARGET_AVX512 static void sort_in_groups(const uint32_t *keys, uint32_t *sorted, size_t n,
                                            leaf_space *space) {
    if (copy_if_in_order_avx512(keys, sorted, 0, n, false)) {
        return;
    }
    const grouping groups =
        count_groups(keys, n, (n / (GOOD_GROUP * NETWORKS) + 1) * NETWORKS, space->bounds);
    uint32_t *dealt = space->keys;
    if (is_crowded(space->bounds + 1, groups.count, n)) {
        sort_in_passes_avx512(keys, sorted, n, (detours){{dealt, dealt + n}});
        return;
    }
    deal(keys, n, groups, space->bounds, dealt);
    for (size_t first = 0; first < groups.count; first += NETWORKS) {
        sort_by_networks(dealt, sorted, space->bounds + first);
        for (size_t group = first; group < first + NETWORKS; group++) {
            const size_t begin = space->bounds[group];
            const size_t length = space->bounds[group + 1] - begin;
            if (length > NETWORK_KEYS) {
                sort_in_passes_avx512(dealt + begin, sorted + begin, length,
                                      (detours){{dealt + n, dealt + begin}});
            }
        }
    }
}

#endif

/* The keys may be at `sorted` already. */
static void sort_leaf(be_isa isa, const uint32_t *keys, uint32_t *sorted, size_t n,
                      leaf_space *space) {
#ifdef __x86_64__
    if (isa == BE_ISA_AVX512 && n > NETWORK_KEYS) {
        sort_in_groups(keys, sorted, n, space);
        return;
    }
#endif
    sort_in_passes_for[isa](keys, sorted, n, (detours){{space->keys, space->keys + n}});
}

#endif
