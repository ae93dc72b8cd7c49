/* sorted = keys in ascending order. The keys are unsigned, have 32 bits, and stay as they are.
 *
 * A reference would cost a whole sort. Instead the result must be in order, and have the same
 * fingerprint as the keys: the sum of a 64-bit hash of each, which no order changes. */
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

#include "breakeven_workload.h"

enum { KEYS, SORTED };
enum { UNIFORM, ALREADY_SORTED, FEW_KEYS, NORMAL, ZIPF };
enum { FEW = 16, ZIPF_RANK_BITS = 24 };

static double flops(const size_t *dims) {
    (void)dims;
    return 0;
}

static double key_count(const size_t *dims) {
    return (double)dims[0];
}

/* In (0, 1]. */
static double share_of(uint32_t bits) {
    return ((double)bits + 1) * 0x1p-32;
}

/* By the method of Box and Muller. No key is 8 standard deviations from the middle, so all fit. */
static uint32_t normal_key(uint64_t random) {
    const double radius = sqrt(-2 * log(share_of((uint32_t)(random >> 32))));
    return (uint32_t)(0x1p31 +
                      0x1p28 * radius * cos(6.283185307179586 * share_of((uint32_t)random)));
}

/* Every kind has keys that differ in all 32 bits, so that no digit can be left out. */
static uint32_t key_at(const be_problem *problem, size_t i) {
    const uint64_t random = be_random_at(problem->seed, i);
    const uint64_t stretch = UINT64_MAX / problem->dims[0];
    switch (problem->data.kind) {
    case ALREADY_SORTED: /* somewhere in the i-th of n equal stretches, with 32 bits after the point
                          */
        return (uint32_t)((i * stretch + random % stretch) >> 32);
    case FEW_KEYS:
        return (uint32_t)be_random_at(~problem->seed, random % FEW);
    case NORMAL:
        return normal_key(random);
    case ZIPF: /* the k-th commonest key comes about 1/k times as often as the first */
        return (uint32_t)be_random_at(~problem->seed,
                                      (uint64_t)exp2(ZIPF_RANK_BITS * share_of((uint32_t)random)));
    default:
        return (uint32_t)random;
    }
}

static void fill(void *context, size_t begin, size_t end) {
    const be_problem *problem = context;
    uint32_t *keys = problem->operands[KEYS];
    for (size_t i = begin; i < end; i++) {
        keys[i] = key_at(problem, i);
    }
}

static void inputs(const be_problem *problem) {
    problem->parallel(problem->dims[0], 8 * (double)problem->dims[0], fill, (void *)problem);
}

typedef struct {
    const uint32_t *keys, *sorted;
    uint64_t seed;
    atomic_bool is_out_of_order;
    _Atomic uint64_t difference; /* of the two fingerprints */
} inspection;

/* The first key that is below the one before it, or `end`. */
static size_t first_descent(const uint32_t *sorted, size_t begin, size_t end) {
    while (begin < end && (begin == 0 || sorted[begin - 1] <= sorted[begin])) {
        begin++;
    }
    return begin;
}

static void inspect(void *context, size_t begin, size_t end) {
    inspection *job = context;
    if (first_descent(job->sorted, begin, end) < end) {
        job->is_out_of_order = true;
    }
    uint64_t difference = 0;
    for (size_t i = begin; i < end; i++) {
        difference +=
            be_random_at(job->seed, job->sorted[i]) - be_random_at(job->seed, job->keys[i]);
    }
    job->difference += difference;
}

static be_status compare(const be_problem *problem, void *const *outputs) {
    const size_t n = problem->dims[0];
    const uint32_t *sorted = outputs[SORTED];
    inspection job = {problem->operands[KEYS], sorted, problem->seed, false, 0};
    problem->parallel(n, 16 * (double)n, inspect, &job);
    if (job.is_out_of_order) {
        const size_t i = first_descent(sorted, 0, n);
        return be_fail(BE_WRONG,
                       "sorted is first out of order at index %zu: %" PRIu32 " follows %" PRIu32, i,
                       sorted[i], sorted[i - 1]);
    }
    if (job.difference != 0) {
        return be_fail(BE_WRONG, "sorted is in order, but does not hold the keys that went in");
    }
    return BE_OK;
}

BE_WORKLOAD = {
    .name = "sort",
    .dims = {"n"},
    .operands = {{"keys", BE_UINT32, BE_IN, .columns = "n"},
                 {"sorted", BE_UINT32, BE_OUT, .columns = "n"}},
    .flops = flops,
    .inputs = inputs,
    .compare = compare,
    .data = {"uniform", "sorted", "few_keys", "normal", "zipf"},
    .item_name = "keys",
    .items = key_count,
};
