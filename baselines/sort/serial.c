/* Four counting sorts by one byte each, from the lowest, on one thread. Each keeps the order that
 * the ones before it have made. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

enum { DIGITS = 256 };

static void sort_by_byte(const uint32_t *restrict from, uint32_t *restrict to, size_t n,
                         unsigned shift) {
    size_t next[DIGITS] = {0};
    for (size_t i = 0; i < n; i++) {
        next[(from[i] >> shift) % DIGITS]++;
    }
    size_t start = 0;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        const size_t count = next[digit];
        next[digit] = start;
        start += count;
    }
    for (size_t i = 0; i < n; i++) {
        to[next[(from[i] >> shift) % DIGITS]++] = from[i];
    }
}

static be_status run(const be_call *call) {
    const uint32_t *keys = call->operands[0];
    uint32_t *sorted = call->operands[1];
    uint32_t *spare = call->workspace;
    const size_t n = call->dims[0];
    sort_by_byte(keys, spare, n, 0);
    sort_by_byte(spare, sorted, n, 8);
    sort_by_byte(sorted, spare, n, 16);
    sort_by_byte(spare, sorted, n, 24);
    return BE_OK;
}

static size_t workspace_bytes(const be_call *call) {
    return call->dims[0] * sizeof(uint32_t);
}

#endif

BE_VARIANT = {
    .info = {.name = "serial",
             .workload = "sort",
             .summary = "a radix sort, by bytes",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_EXACT},
    BE_CODE(.workspace_bytes = workspace_bytes, .run = run),
};
