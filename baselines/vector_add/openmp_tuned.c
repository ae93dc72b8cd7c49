/* The plain loop with streaming stores. An ordinary store first reads its line of c from memory, so
 * the plain loop moves 16 bytes for each 12 that it needs. A streaming store writes a whole line
 * without reading it. It also bypasses the cache, so data that fits there takes ordinary stores. */
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../cache.h"

/* Up to here, one thread has finished before a team has started. */
enum { MAX_SERIAL_ELEMENTS = 32768 / sizeof(be_real) };

#define BE_ISA_BODY "vector_add/tuned/add.h"
#include "../each_isa.h"

static BE_ISA_FUNCTIONS(add);

static be_status run(const be_call *call) {
    const be_real *a = call->operands[0];
    const be_real *b = call->operands[1];
    be_real *c = call->operands[2];
    const size_t n = call->dims[0];
    const size_t threads = call->params[0].x;
    /* Memory sets the pace, so AVX-512 would only lower the clock of some processors. */
    const be_isa isa = be_isa_runs_here(BE_ISA_AVX2) ? BE_ISA_AVX2 : BE_ISA_PORTABLE;
    const bool streaming = 3 * n * sizeof(be_real) > be_l3_bytes(threads);
    if (n <= MAX_SERIAL_ELEMENTS || threads == 1) {
        add_for[isa](a, b, c, n, streaming);
        return BE_OK;
    }
    /* Equal blocks of whole lines, so that no two threads write to one. */
    const size_t lines = n / BE_LINE_REALS;
#pragma omp parallel for schedule(static)
    for (size_t t = 0; t < threads; t++) {
        const size_t begin = lines * t / threads * BE_LINE_REALS;
        const size_t end = t + 1 < threads ? lines * (t + 1) / threads * BE_LINE_REALS : n;
        add_for[isa](a + begin, b + begin, c + begin, end - begin, streaming);
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_tuned",
             .workload = "vector_add",
             .summary = "SIMD on all threads, with streaming stores beyond the cache",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_FP32,
             .params = "threads=max",
             .any_real = true},
    BE_CODE(.run = run),
};
