/* Squares of one cache line a side are transposed in registers. In the cache, that is all.
 *
 * Memory wants long runs on both sides, and a square has runs of one line. So beyond the cache a
 * block of A is first copied, row by row, into a buffer, as in Carter and Gatlin's COBRA (1998). It
 * leaves for B in streaming stores, which do not read the lines that they overwrite. */
#include "../isa.h"

#if BE_WITH_CODE

#include <omp.h>

#include "tile.h"

#define BE_ISA_BODY "transpose/tuned/paths.h"
#include "../each_isa.h"

static BE_ISA_FUNCTIONS(transpose_directly);
static BE_ISA_FUNCTIONS(stream_block);

/* Up to here, one thread has finished before a team has started. */
enum { MAX_SERIAL_ELEMENTS = 32768 / sizeof(be_real) };
/* Many turns for each thread, so that a slow core holds nobody up. */
enum { TURNS_EACH = 32 };

/* Short rows of B have too few whole lines, and very narrow blocks leave the squares nearly empty.
 */
static bool streams(const be_call *call) {
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
    return m >= BLOCK_ROWS && n > LINE / 4 &&
           2 * m * n * sizeof(be_real) > be_l3_bytes(call->params[0].x) / 2;
}

static size_t workspace_bytes(const be_call *call) {
    return streams(call) ? 2 * call->params[0].x * sizeof(block_copy) : 0;
}

static void transpose_streaming(const matrices *job, be_isa isa, size_t threads,
                                block_copy *workspace) {
    const size_t count = block_count(job);
#pragma omp parallel
    {
        block_copy *copies = workspace + 2 * (size_t)omp_get_thread_num();
        block held = {0};
        source from = {0};
        size_t side = 0;
#pragma omp for schedule(dynamic, count / (threads * TURNS_EACH) + 1) nowait
        for (size_t i = 0; i < count; i++) {
            const block next = block_at(job, i);
            if (is_read_in_place(job, next)) {
                const be_real *top = job->a + (next.row - rows_from_above(job, next)) * job->n;
                stream_block_for[isa](job, next, (source){top, job->n}, (fetcher){0});
                continue;
            }
            stream_block_for[isa](job, held, from, start_fetching(job, next, &copies[side]));
            from = (source){copies[side].at[0], COPY_PITCH};
            held = next;
            side = 1 - side;
        }
        stream_block_for[isa](job, held, from, (fetcher){0});
        be_end_streaming();
    }
}

/* With a side shorter than a line, the inner loop goes along the other one. */
static void transpose_narrow(const be_call *call, const matrices *job, block part) {
    const size_t m = job->m;
    const size_t n = job->n;
    const be_real *restrict a = job->a + part.row * n + part.column;
    be_real *restrict b = job->b + part.column * m + part.row;
    if (m == 1 || n == 1) {
        memcpy(b, a, part.rows * part.columns * sizeof(be_real));
    } else if (n < m) {
        for (size_t i = 0; i < part.rows; i += TILE) {
            transpose_tile(call, part.row + i, 0);
        }
    } else {
        for (size_t i = 0; i < m; i++) {
            for (size_t j = 0; j < part.columns; j++) {
                b[j * m + i] = a[i * n + j];
            }
        }
    }
}

/* Thread `thread` of `threads` takes an equal share of tiles that fit L1. The last tile along a
 * side has the remainder too. */
static void transpose_share(const be_call *call, const matrices *job, size_t thread,
                            size_t threads) {
    enum { SIDE = 4 * LINE };
    const be_isa isa = be_isa_of(call);
    const bool is_narrow = job->m < LINE || job->n < LINE;
    const size_t side = is_narrow ? 8 * TILE : SIDE;
    const size_t down = job->m > side ? job->m / side : 1;
    const size_t across = job->n > side ? job->n / side : 1;
    const size_t first = down * across * thread / threads;
    const size_t end = down * across * (thread + 1) / threads;
    for (size_t t = first, i = first % down, j = first / down; t < end; t++) {
        const block part = {i * side, i + 1 < down ? side : job->m - i * side, j * side,
                            j + 1 < across ? side : job->n - j * side};
        if (is_narrow) {
            transpose_narrow(call, job, part);
        } else {
            transpose_directly_for[isa](job, part);
        }
        i = i + 1 < down ? i + 1 : 0;
        j += i == 0;
    }
}

static be_status run(const be_call *call) {
    const matrices job = {call->operands[0], call->operands[1], call->dims[0], call->dims[1]};
    const size_t threads = call->params[0].x;
    if (streams(call)) {
        transpose_streaming(&job, be_isa_of(call), threads, call->workspace);
    } else if (job.m * job.n <= MAX_SERIAL_ELEMENTS || threads == 1) {
        transpose_share(call, &job, 0, 1);
    } else {
#pragma omp parallel
        transpose_share(call, &job, (size_t)omp_get_thread_num(), (size_t)omp_get_num_threads());
    }
    return BE_OK;
}

#endif

BE_VARIANT = {
    .info = {.name = "openmp_tuned",
             .workload = "transpose",
             .summary =
                 "squares in registers, with buffered blocks and streaming stores beyond the cache",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_FP32,
             .params = "threads=max " BE_ISA_PARAMETER,
             .any_real = true},
    BE_CODE(.applies = be_isa_applies, .workspace_bytes = workspace_bytes, .run = run),
};
