/* Stockham's FFT on the GPU through OpenMP offload: a region for each pass over the whole batch,
 * and a lane for each butterfly (butterfly.h). */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../../baselines/fft/passes.h"
#include "../offload.h"

#pragma omp declare target
#include "../../baselines/fft/butterfly.h"
#pragma omp end declare target

static void run_pass(const be_call *call, pass step, const be_real *in, be_real *out, league wanted,
                     league *seen) {
    const be_real *roots = call->workspace;
    const size_t n = call->dims[0];
    const size_t radix = step.radix;
    const size_t span = step.span;
    const size_t groups = step.groups;
    const size_t count = call->dims[1] * groups * span;
    const size_t reports = seen != NULL;
#pragma omp target teams num_teams(wanted.teams) thread_limit(wanted.threads)                      \
    is_device_ptr(in, out, roots) map(from                                                         \
                                      : seen[:reports])
    if (reports) {
        report_league(seen);
    } else {
#pragma omp distribute parallel for simd
        for (size_t i = 0; i < count; i++) {
            const size_t offset = 2 * n * (i / span / groups);
            butterfly(in + offset, out + offset, roots, radix, span, groups, i / span % groups,
                      i % span);
        }
    }
}

static double operations(const be_call *call) {
    return 4 * (double)call->dims[0] * (double)call->dims[1];
}

static void report(const be_call *call, league wanted, league *seen) {
    run_pass(call, (pass){1, 1, 1}, NULL, NULL, wanted, seen);
}

static be_status applies(const be_call *call) {
    BE_TRY(length_applies(call));
    return league_runs(call, operations(call), report);
}

static size_t workspace_bytes(const be_call *call) {
    return bytes_with_spare_rows(call, call->dims[1]);
}

static be_status upload(void *device, const void *host, size_t size_bytes) {
    be_real *to = device;
    const be_real *from = host;
    const size_t count = size_bytes / sizeof(be_real);
#pragma omp target teams distribute parallel for simd is_device_ptr(to) map(to : from[:count])
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
    }
    return BE_OK;
}

static be_status setup(const be_call *call, void **state) {
    (void)state;
    return upload_roots(call, upload);
}

static be_status run(const be_call *call) {
    pass_list passes;
    list_passes(call->dims[0], &passes);
    const be_real *in = call->operands[0];
    for (size_t i = 0; i < passes.count; i++) {
        be_real *out = output_of(&passes, i, call->operands[1], spare_rows(call));
        run_pass(call, passes.items[i], in, out, league_for(call, operations(call)), NULL);
        in = out;
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_target",
             .workload = "fft",
             .summary = "OpenMP offload",
             .backend = BE_BACKEND_OFFLOAD,
             .precision = BE_FP32,
             .params = "teams=auto threads=16",
             .any_real = true},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .setup = setup, .run = run),
};
