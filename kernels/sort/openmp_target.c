/* A radix sort on the GPU through OpenMP offload, from the lowest digit. It is the `openmp` variant
 * with a lane in place of a thread: each counts the digits in its stretch of the keys, a scan of
 * all the counts gives the places, and each moves its keys there. With so many lanes, a digit has
 * only four bits, to keep the counts fewer than the keys. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../offload_scan.h"

enum { KEY_BITS = 32, DIGIT_BITS = 4, DIGITS = 1 << DIGIT_BITS, STRETCH = 128 };

static size_t stretches_in(size_t n) {
    return (n + STRETCH - 1) / STRETCH;
}

/* counts[digit * stretches + s] is for stretch s, which is the order that the keys go in. */
static void count_digits(const uint32_t *keys, size_t n, unsigned shift, uint32_t *counts,
                         league wanted, league *seen) {
    const size_t stretches = stretches_in(n);
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(keys, counts) map(from                                                           \
                                    : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t s = 0; s < stretches; s++) {
            for (size_t digit = 0; digit < DIGITS; digit++) {
                counts[digit * stretches + s] = 0;
            }
            const size_t end = s + 1 < stretches ? (s + 1) * STRETCH : n;
            for (size_t i = s * STRETCH; i < end; i++) {
                counts[(keys[i] >> shift) % DIGITS * stretches + s]++;
            }
        }
    }
}

/* The scanned counts say where each group of keys ends, so the keys are taken from the last. */
static void move_keys(const uint32_t *keys, uint32_t *moved, size_t n, unsigned shift,
                      uint32_t *ends, league wanted, league *seen) {
    const size_t stretches = stretches_in(n);
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(keys, moved, ends) map(from                                                      \
                                         : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t s = 0; s < stretches; s++) {
            for (size_t i = s + 1 < stretches ? (s + 1) * STRETCH : n; i > s * STRETCH; i--) {
                const uint32_t key = keys[i - 1];
                moved[--ends[(key >> shift) % DIGITS * stretches + s]] = key;
            }
        }
    }
}

static void report_count_digits(const be_call *call, league wanted, league *seen) {
    (void)call;
    count_digits(NULL, 0, 0, NULL, wanted, seen);
}

static void report_move_keys(const be_call *call, league wanted, league *seen) {
    (void)call;
    move_keys(NULL, NULL, 0, 0, NULL, wanted, seen);
}

static be_status applies(const be_call *call) {
    const size_t n = call->dims[0];
    if (n > UINT32_MAX) {
        return be_fail(BE_UNSUPPORTED, "its counts have 32 bits, so n must be below 2^32");
    }
    BE_TRY(league_runs(call, (double)n, report_count_digits));
    BE_TRY(league_runs(call, (double)n, report_move_keys));
    return scan_league_runs(call, DIGITS * stretches_in(n));
}

static size_t workspace_bytes(const be_call *call) {
    const size_t counts = DIGITS * stretches_in(call->dims[0]);
    return (call->dims[0] + counts + scan_spare_length(counts)) * sizeof(uint32_t);
}

static be_status run(const be_call *call) {
    const size_t n = call->dims[0];
    const size_t count_length = DIGITS * stretches_in(n);
    const league wanted = league_for(call, (double)n);
    uint32_t *spare = call->workspace;
    uint32_t *counts = spare + n;
    const uint32_t *from = call->operands[0];
    for (unsigned shift = 0; shift < KEY_BITS; shift += DIGIT_BITS) {
        uint32_t *to =
            from == spare ? call->operands[1] : spare; /* the passes are even in number */
        count_digits(from, n, shift, counts, wanted, NULL);
        scan_on_card(call, counts, counts, count_length, counts + count_length);
        move_keys(from, to, n, shift, counts, wanted, NULL);
        from = to;
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "sort",
             .summary = "OpenMP offload, a radix sort",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_EXACT,
             .params = "teams=auto threads=16"},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .run = run),
};
