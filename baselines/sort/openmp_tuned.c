/* A radix sort that goes through memory twice, where the plain one goes eight times. All threads
 * split the keys by their highest digit into buckets that fit a core's cache (tuned/split.h). Each
 * bucket is then finished there by one thread (tuned/leaf.h). A bucket that is too large is split
 * again, by the highest bits in which its keys differ. Keys that are in order, as equal ones are,
 * are only copied. For few keys, set-up tries one thread too, and a sort by dealing. */
#include <breakeven_variant.h>

#include "../isa.h"

#if BE_WITH_CODE

#include "../shares.h"
#include "../ways.h"
#include "tuned/leaf.h"
#include "tuned/split.h"

/* Splitting aims at leaves of this many keys, and at several leaves for each thread. */
enum { GOOD_LEAF = 1 << 13, LEAVES_EACH = 8 };
/* A piece has buffers to empty at its end, so it should be long. */
enum { GOOD_PIECE = 1 << 20 };
/* So many keys nearly always show any disorder, before a team is started to look for it. */
enum { GLANCE = 256 };
enum { SURELY_ALONE = 4096, SURELY_TOGETHER = 1 << 16 };
enum { MOST_DEALT = 4096 };

/* The threads that sort a bucket, and their workspace. */
typedef struct {
    be_isa isa;
    size_t threads;
    bool streaming;
    be_share *counters;
    piece *pieces;
    char *own_spaces; /* for each thread, its leaf_space or its split_buffers */
    size_t own_bytes;
} team;

/* Keys to sort. They are at `sorted`, at `spare`, or in the input. */
typedef struct {
    const uint32_t *keys;
    uint32_t *sorted, *spare;
    size_t n;
    unsigned bits; /* they differ in none above these */
} bucket;

static void *own_space(const team *t) {
    return t->own_spaces + (size_t)omp_get_thread_num() * t->own_bytes;
}

/* Scattered stores that miss the cache cost so much that streaming starts at half its size. */
static bool is_beyond_cache(size_t n, size_t threads) {
    return 2 * n * sizeof(uint32_t) > be_l3_bytes(threads) / 2;
}

static size_t pieces_each(size_t n, size_t threads) {
    return n / threads / GOOD_PIECE + 1;
}

static be_shares share_out(const team *t, size_t n) {
    return be_share_out(n, LINE_KEYS, t->threads, pieces_each(n, t->threads), t->counters);
}

static bool copy_all_if_in_order(const team *t, bucket b) {
    const be_shares shares = share_out(t, b.n);
    bool is_in_order = true;
#pragma omp parallel num_threads((int)t->threads) reduction(&& : is_in_order)
    {
        for (be_chunk chunk = be_no_chunk(); is_in_order && be_next_chunk(&shares, &chunk);) {
            is_in_order = copy_if_in_order_for[t->isa](b.keys, b.sorted, chunk.begin, chunk.end,
                                                       t->streaming);
        }
        be_end_streaming();
    }
    return is_in_order;
}

static digit highest_digit(const team *t, size_t n, unsigned bits) {
    const size_t for_cache = bits_in((n - 1) / GOOD_LEAF);
    const size_t for_threads = bits_in(t->threads * LEAVES_EACH - 1);
    const size_t wanted = for_cache > for_threads ? for_cache : for_threads;
    const unsigned width = (unsigned)be_min_size(be_min_size(wanted, MAX_WIDTH), bits);
    return (digit){bits - width, width};
}

/* Returns how many of the lowest bits hold all the differences between the keys. */
static unsigned count_pieces(const team *t, bucket b, digit d) {
    const be_shares shares = share_out(t, b.n);
    uint32_t differing = 0;
#pragma omp parallel num_threads((int)t->threads) reduction(| : differing)
    for (be_chunk chunk = be_no_chunk(); be_next_chunk(&shares, &chunk);) {
        differing |= count_digits_for[t->isa](b.keys + chunk.begin, chunk.end - chunk.begin, d,
                                              b.keys[0], t->pieces[chunk.index].counts);
    }
    return bits_in(differing);
}

/* The keys with digit v will be at [bounds[v], bounds[v + 1]), in the order of their pieces. */
static void place_pieces(const team *t, size_t n, digit d, size_t *bounds) {
    const size_t count = t->threads * pieces_each(n, t->threads);
    memset(bounds, 0, (values_of(d) + 1) * sizeof *bounds);
    for (size_t p = 0; p < count; p++) {
        for (size_t value = 0; value < values_of(d); value++) {
            t->pieces[p].starts[value] = bounds[value + 1];
            bounds[value + 1] += t->pieces[p].counts[value];
        }
    }
    for (size_t value = 0; value < values_of(d); value++) {
        bounds[value + 1] += bounds[value];
    }
}

static bucket part_of(bucket whole, const size_t *bounds, size_t value) {
    const size_t begin = bounds[value];
    return (bucket){whole.keys + begin, whole.sorted + begin, whole.spare + begin,
                    bounds[value + 1] - begin, whole.bits};
}

/* One thread alone would keep the others waiting. */
static bool needs_team(const team *t, bucket whole, bucket part) {
    return part.n > MAX_LEAF && part.n > whole.n / (t->threads * LEAVES_EACH);
}

/* The calling thread, with its own part of the workspace. `whole` must have been split. */
static team team_of_one(const team *t, bucket whole, bucket part) {
    const size_t thread = (size_t)omp_get_thread_num();
    return (team){.isa = t->isa,
                  .threads = 1,
                  .streaming = t->streaming && is_beyond_cache(part.n * t->threads, t->threads),
                  .counters = t->counters + thread,
                  .pieces = t->pieces + thread * pieces_each(whole.n, t->threads),
                  .own_spaces = own_space(t),
                  .own_bytes = t->own_bytes};
}

static void sort_bucket(const team *t, bucket b) {
    if (copy_if_in_order_for[t->isa](b.keys, b.sorted, 0, GLANCE, false) &&
        copy_all_if_in_order(t, b)) {
        return;
    }
    digit d = highest_digit(t, b.n, b.bits);
    const unsigned bits = count_pieces(t, b, d);
    if (bits + 2 <= b.bits) { /* three buckets in four or more would be empty */
        d = highest_digit(t, b.n, bits);
        count_pieces(t, b, d);
    }
    size_t bounds[MAX_DIGITS + 1];
    place_pieces(t, b.n, d, bounds);
    uint32_t *to = b.keys == b.sorted ? b.spare : b.sorted;
    const bucket split = {to, b.sorted, b.spare, b.n, d.shift};
    const be_shares shares = share_out(t, b.n);
#pragma omp parallel num_threads((int)t->threads)
    {
        for (be_chunk chunk = be_no_chunk(); be_next_chunk(&shares, &chunk);) {
            size_t *starts = t->pieces[chunk.index].starts;
            for (size_t value = 0; value < values_of(d); value++) {
                starts[value] += bounds[value];
            }
            split_for[t->isa](b.keys + chunk.begin, chunk.end - chunk.begin, d, starts, to,
                              t->streaming ? own_space(t) : NULL);
        }
#pragma omp barrier
#pragma omp for schedule(dynamic) nowait
        for (size_t value = 0; value < values_of(d); value++) {
            const bucket part = part_of(split, bounds, value);
            if (part.n <= MAX_LEAF) {
                sort_leaf(t->isa, part.keys, part.sorted, part.n, own_space(t));
            } else if (!needs_team(t, b, part)) {
                const team alone = team_of_one(t, b, part);
                sort_bucket(&alone, part);
            }
        }
    }
    for (size_t value = 0; value < values_of(d); value++) {
        const bucket part = part_of(split, bounds, value);
        if (needs_team(t, b, part)) {
            sort_bucket(t, part);
        }
    }
}

static size_t own_bytes(size_t n) {
    const size_t leaf_lines = be_min_size(n, MAX_LEAF) / LINE_KEYS + 1;
    const size_t leaf_bytes = sizeof(leaf_space) + 2 * leaf_lines * BE_LINE_BYTES;
    return leaf_bytes > sizeof(split_buffers) ? leaf_bytes : sizeof(split_buffers);
}

static size_t workspace_bytes(const be_call *call) {
    const size_t n = call->dims[0];
    const size_t threads = call->params[0].x;
    return threads * (own_bytes(n) + sizeof(be_share) + pieces_each(n, threads) * sizeof(piece)) +
           n * sizeof(uint32_t);
}

static void sort_alone(const be_call *call) {
    sort_leaf(be_isa_of(call), call->operands[0], call->operands[1], call->dims[0],
              call->workspace);
}

static void deal_alone(const be_call *call) {
    sort_by_dealing(be_isa_of(call), call->operands[0], call->operands[1], call->dims[0],
                    call->workspace);
}

static void sort_together(const be_call *call) {
    const size_t n = call->dims[0];
    const size_t threads = call->params[0].x;
    team t = {.isa = be_isa_of(call),
              .threads = threads,
              .streaming = is_beyond_cache(n, threads),
              .own_spaces = call->workspace,
              .own_bytes = own_bytes(n)};
    t.counters = (be_share *)(t.own_spaces + threads * t.own_bytes);
    t.pieces = (piece *)(t.counters + threads);
    uint32_t *spare = (uint32_t *)(t.pieces + threads * pieces_each(n, threads));
    sort_bucket(&t, (bucket){call->operands[0], call->operands[1], spare, n, KEY_BITS});
}

static be_status setup(const be_call *call, void **state) {
    const size_t n = call->dims[0];
    const be_teams may = be_teams_for(call, n, SURELY_ALONE, SURELY_TOGETHER);
    const bool is_short = n > MAX_INSERTED && n <= MOST_DEALT;
    return be_choose_way(call,
                         (be_ways){.run = {may.alone && n <= MAX_LEAF ? sort_alone : NULL,
                                           is_short ? deal_alone : NULL,
                                           may.together || n > MAX_LEAF ? sort_together : NULL}},
                         state);
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_tuned",
             .workload = "sort",
             .summary = "a radix sort that splits the keys once, and finishes in the cache",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_EXACT,
             .params = "threads=max " BE_ISA_PARAMETER},
    BE_CODE(.applies = be_isa_applies, .workspace_bytes = workspace_bytes, .setup = setup,
            .run = be_run_way, .teardown = free),
};
