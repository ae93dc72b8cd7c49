/* Inclusive prefix sums through OpenMP offload, for scan and for sort. Each lane adds up a short
 * run of elements. Those totals are scanned in the same way, and each lane then scans its run,
 * starting from the total of all runs before it. Teams can wait for each other only at the end of a
 * region, so each step is a region. */
#ifndef BE_KERNELS_OFFLOAD_SCAN_H
#define BE_KERNELS_OFFLOAD_SCAN_H

#include "offload.h"

enum { RUN = 64 };

static inline size_t runs_in(size_t n) {
    return (n + RUN - 1) / RUN;
}

/* The last run may be short, and nothing needs its total. */
static inline size_t totals_in(size_t n) {
    return n > RUN ? runs_in(n) - 1 : 0;
}

static void total_runs(const uint32_t *x, uint32_t *totals, size_t count, league wanted,
                       league *seen) {
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(x, totals) map(from                                                              \
                                 : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t run = 0; run < count; run++) {
            uint32_t total = 0;
            for (size_t i = 0; i < RUN; i++) {
                total += x[run * RUN + i];
            }
            totals[run] = total;
        }
    }
}

static void scan_runs(const uint32_t *x, uint32_t *sums, size_t n, const uint32_t *totals,
                      league wanted, league *seen) {
    const size_t runs = runs_in(n);
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(x, sums, totals) map(from                                                        \
                                       : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t run = 0; run < runs; run++) {
            const size_t end = run + 1 < runs ? (run + 1) * RUN : n;
            uint32_t sum = run > 0 ? totals[run - 1] : 0;
            for (size_t i = run * RUN; i < end; i++) {
                sum += x[i];
                sums[i] = sum;
            }
        }
    }
}

/* In elements: the totals of every level. */
static inline size_t scan_spare_length(size_t n) {
    return n > RUN ? totals_in(n) + scan_spare_length(totals_in(n)) : 0;
}

/* All three are on the card, and x may be sums. */
static void scan_on_card(const be_call *call, const uint32_t *x, uint32_t *sums, size_t n,
                         uint32_t *spare) {
    const league wanted = league_for(call, (double)n);
    const size_t count = totals_in(n);
    if (count > 0) {
        total_runs(x, spare, count, wanted, NULL);
        scan_on_card(call, spare, spare, count, spare + count);
    }
    scan_runs(x, sums, n, spare, wanted, NULL);
}

static void report_total_runs(const be_call *call, league wanted, league *seen) {
    (void)call;
    total_runs(NULL, NULL, 0, wanted, seen);
}

static void report_scan_runs(const be_call *call, league wanted, league *seen) {
    (void)call;
    scan_runs(NULL, NULL, 0, NULL, wanted, seen);
}

/* How many threads a team can have depends on the region. */
static inline be_status scan_league_runs(const be_call *call, size_t n) {
    BE_TRY(league_runs(call, (double)n, report_total_runs));
    return league_runs(call, (double)n, report_scan_runs);
}

#endif
