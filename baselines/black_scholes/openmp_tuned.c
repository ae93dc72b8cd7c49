/* The formula on vectors, with an exp, a log and a normal distribution of its own, since the maths
 * library's take one number at a time. They keep the type's full precision. That makes the work so
 * short that memory matters, so beyond the cache the prices leave in streaming stores. */
#include "../isa.h"

#if BE_WITH_CODE

#include <omp.h>

#define BE_ISA_BODY "black_scholes/tuned/prices.h"
#include "../each_isa.h"

typedef void batch_function(batch options);
static BE_ISA_FUNCTIONS(price_batch);

/* Up to here, one thread has finished before a team has started. */
enum { MAX_SERIAL_OPTIONS = 64 * BE_LINE_REALS };
/* Many turns for each thread, so that a slow core holds nobody up. In the cache each has one, and
 * so finds its data where it left them. */
enum { TURNS_EACH = 64 };

static batch batch_at(const be_call *call, size_t first, size_t count) {
    return (batch){.spot = (const be_real *)call->operands[0] + first,
                   .strike = (const be_real *)call->operands[1] + first,
                   .years = (const be_real *)call->operands[2] + first,
                   .call = (be_real *)call->operands[3] + first,
                   .put = (be_real *)call->operands[4] + first,
                   .count = count,
                   .rate = (be_real)call->scalars[0],
                   .volatility = (be_real)call->scalars[1]};
}

/* Less than a line is made up to one with copies of its first option. */
static void price_few(batch_function *price_batch, batch few) {
    be_real lines[5][BE_LINE_REALS];
    for (size_t i = 0; i < BE_LINE_REALS; i++) {
        const size_t from = i < few.count ? i : 0;
        lines[0][i] = few.spot[from];
        lines[1][i] = few.strike[from];
        lines[2][i] = few.years[from];
    }
    price_batch((batch){lines[0], lines[1], lines[2], lines[3], lines[4], BE_LINE_REALS,
                        .rate = few.rate, .volatility = few.volatility});
    memcpy(few.call, lines[3], few.count * sizeof(be_real));
    memcpy(few.put, lines[4], few.count * sizeof(be_real));
}

/* One of `turns` equal runs of whole lines, so that no two threads write to one. */
static void price_turn(const be_call *call, size_t turn, size_t turns, bool streaming) {
    batch_function *const price_batch = price_batch_for[be_isa_of(call)];
    const size_t n = call->dims[0];
    const size_t lines = n / BE_LINE_REALS;
    const size_t end = lines * (turn + 1) / turns * BE_LINE_REALS;
    for (size_t i = lines * turn / turns * BE_LINE_REALS; i < end; i += BATCH_OPTIONS) {
        batch options = batch_at(call, i, end - i < BATCH_OPTIONS ? end - i : BATCH_OPTIONS);
        options.ahead = i + 2 * BATCH_OPTIONS <= n ? BATCH_OPTIONS : 0;
        options.streaming = streaming;
        price_batch(options);
    }
    if (turn + 1 == turns && end < n) {
        price_few(price_batch, batch_at(call, end, n - end));
    }
    if (streaming) {
        be_end_streaming();
    }
}

static be_status run(const be_call *call) {
    const size_t n = call->dims[0];
    const size_t threads = call->params[0].x;
    const size_t size_bytes = 5 * n * sizeof(be_real);
    const bool streaming = size_bytes > be_l3_bytes(threads);
    if (n <= MAX_SERIAL_OPTIONS || threads == 1) {
        price_turn(call, 0, 1, streaming);
    } else if (size_bytes <= 4 * threads * be_l2_bytes()) {
#pragma omp parallel
        price_turn(call, (size_t)omp_get_thread_num(), (size_t)omp_get_num_threads(), streaming);
    } else {
#pragma omp parallel for schedule(dynamic)
        for (size_t turn = 0; turn < TURNS_EACH * threads; turn++) {
            price_turn(call, turn, TURNS_EACH * threads, streaming);
        }
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_tuned",
             .workload = "black_scholes",
             .summary = "its own vector exp, log and normal distribution",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_FP32,
             .params = "threads=max " BE_ISA_PARAMETER,
             .any_real = true},
    BE_CODE(.applies = be_isa_applies, .run = run),
};
