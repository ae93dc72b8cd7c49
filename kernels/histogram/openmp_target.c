/* The histogram on the GPU through OpenMP offload: the plain loop with an atomic increment, as in
 * cuda_naive. A reduction over the array would give every lane 256 counters of its own. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../offload.h"

enum { BINS = 256 };

static void count(const be_call *call, league wanted, league *seen) {
    const uint8_t *samples = call->operands[0];
    uint32_t *counts = call->operands[1];
    const size_t n = call->dims[0];
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(samples, counts) map(from                                                        \
                                       : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t i = 0; i < n; i++) {
#pragma omp atomic update
            counts[samples[i]]++;
        }
    }
}

static be_status applies(const be_call *call) {
    return league_runs(call, (double)call->dims[0], count);
}

static be_status run(const be_call *call) {
    uint32_t *counts = call->operands[1];
#pragma omp target simd is_device_ptr(counts)
    for (size_t bin = 0; bin < BINS; bin++) {
        counts[bin] = 0;
    }
    count(call, league_for(call, (double)call->dims[0]), NULL);
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "histogram",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_EXACT,
             .params = "teams=auto threads=16"},
    BE_CODE(.applies = applies, .run = run),
};
