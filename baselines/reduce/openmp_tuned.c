/* The sum with many additions and loads in flight. Eight vectors of partial sums hide the adder's
 * latency. They read from four places at once, which keeps more of the prefetcher busy than one
 * stream does. Threads that finish early take chunks from the others. The chunks' sums are added in
 * order, so the result does not depend on who took which. */
#include <breakeven_variant.h>

#include "../isa.h"

#if BE_WITH_CODE

#include "../shares.h"

enum { STREAMS = 4, SUMS_EACH = 2, AHEAD_BYTES = 512 };
enum { CHUNK_BYTES = 4 << 20 };
/* Up to here, one thread has finished before a team has started. */
enum { MAX_SERIAL_BYTES = 256 << 10 };

#define BE_ISA_BODY "reduce/tuned/sum.h"
#include "../each_isa.h"

static BE_ISA_FUNCTIONS(sum);

/* A share that stays in its core's cache is quicker done there than by any other core. */
static size_t chunks_each(const be_call *call) {
    const size_t share_bytes = call->dims[0] * sizeof(be_real) / call->params[0].x;
    return share_bytes <= be_l2_bytes() ? 1 : share_bytes / CHUNK_BYTES + 1;
}

static size_t workspace_bytes(const be_call *call) {
    return call->params[0].x * (sizeof(be_share) + chunks_each(call) * sizeof(double));
}

static double sum_on_all_threads(const be_call *call) {
    const be_real *x = call->operands[0];
    const size_t threads = call->params[0].x;
    const be_isa isa = be_isa_of(call);
    const be_shares shares =
        be_share_out(call->dims[0], BE_LINE_REALS, threads, chunks_each(call), call->workspace);
    double *sums = (double *)(shares.of + threads);
#pragma omp parallel firstprivate(shares)
    for (be_chunk chunk = be_no_chunk(); be_next_chunk(&shares, &chunk);) {
        sums[chunk.index] = sum_for[isa](x + chunk.begin, chunk.end - chunk.begin);
    }
    double sum = 0;
    for (size_t i = 0; i < threads * shares.chunks_each; i++) {
        sum += sums[i];
    }
    return sum;
}

static be_status run(const be_call *call) {
    const size_t n = call->dims[0];
    const bool is_small = n * sizeof(be_real) <= MAX_SERIAL_BYTES;
    *(be_real *)call->operands[1] =
        (be_real)(is_small ? sum_for[be_isa_of(call)](call->operands[0], n)
                           : sum_on_all_threads(call));
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_tuned",
             .workload = "reduce",
             .summary = "SIMD over four streams, on threads that share the work out",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_FP32,
             .params = "threads=max " BE_ISA_PARAMETER,
             .any_real = true},
    BE_CODE(.applies = be_isa_applies, .workspace_bytes = workspace_bytes, .run = run),
};
