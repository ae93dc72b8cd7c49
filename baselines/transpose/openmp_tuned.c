/* Squares of one cache line a side are transposed in registers. In the cache, that is all.
 *
 * Memory wants long runs on both sides, and a square has runs of one line. So beyond the cache a
 * block of A is first copied, row by row, into a buffer, as in Carter and Gatlin's COBRA (1998). It
 * leaves for B in streaming stores, which do not read the lines that they overwrite.
 *
 * How much of the cache is ours is not known, so set-up tries both, and the plain loops too. */
#include "../isa.h"

#if BE_WITH_CODE

#include <omp.h>

#include "../ways.h"
#include "tile.h"

#define BE_ISA_BODY "transpose/tuned/paths.h"
#include "../each_isa.h"

static BE_ISA_FUNCTIONS(transpose_directly);
static BE_ISA_FUNCTIONS(stream_block);

/* Many turns for each thread, so that a slow core holds nobody up. */
enum { TURNS_EACH = 32 };
enum { SURELY_STREAMS = 128 }; /* columns of A */

/* Short rows of B have too few whole lines, and very narrow blocks leave the squares nearly empty.
 */
static bool may_stream(const be_call *call) {
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
    return m >= BLOCK_ROWS && n > LINE / 4 &&
           2 * m * n * sizeof(be_real) > call->params[0].x * be_l2_bytes();
}

static matrices matrices_of(const be_call *call) {
    return (matrices){call->operands[0], call->operands[1], call->dims[0], call->dims[1]};
}

static size_t workspace_bytes(const be_call *call) {
    return may_stream(call) ? 2 * call->params[0].x * sizeof(block_copy) : 0;
}

static void transpose_streaming(const be_call *call) {
    const matrices whole = matrices_of(call);
    const matrices *job = &whole;
    const be_isa isa = be_isa_of(call);
    block_copy *workspace = call->workspace;
    const size_t count = block_count(job);
#pragma omp parallel
    {
        block_copy *copies = workspace + 2 * (size_t)omp_get_thread_num();
        block held = {0};
        source from = {0};
        size_t side = 0;
#pragma omp for schedule(dynamic, count / (call->params[0].x * TURNS_EACH) + 1) nowait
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

/* In tiles that fit L1. The last tile along a side has the remainder too. */
static void transpose_part(const be_call *call, block part) {
    const matrices job = matrices_of(call);
    const be_isa isa = be_isa_of(call);
    const bool is_narrow = job.m < LINE || job.n < LINE;
    const size_t side = is_narrow ? 8 * TILE : 4 * LINE;
    for (size_t j = 0, columns = 0; j < part.columns; j += columns) {
        columns = part.columns - j < 2 * side ? part.columns - j : side;
        for (size_t i = 0, rows = 0; i < part.rows; i += rows) {
            rows = part.rows - i < 2 * side ? part.rows - i : side;
            const block tile = {part.row + i, rows, part.column + j, columns};
            if (is_narrow) {
                transpose_narrow(call, &job, tile);
            } else {
                transpose_directly_for[isa](&job, tile);
            }
        }
    }
}

static void transpose_alone(const be_call *call) {
    transpose_part(call, (block){0, call->dims[0], 0, call->dims[1]});
}

/* Each thread writes whole rows of B, unless those are few and long. Where two threads meet within
 * a row, a cache line goes back and forth between them. */
static void transpose_together(const be_call *call) {
    const size_t m = call->dims[0];
    const size_t n = call->dims[1];
    const bool cuts_m = m > 8 * n;
    const size_t length = cuts_m ? m : n;
    const size_t unit = cuts_m ? TILE : LINE;
    const size_t units = be_max_size(length / unit, 1);
    const size_t parts = be_min_size(call->params[0].x, units);
#pragma omp parallel for schedule(static)
    for (size_t t = 0; t < parts; t++) {
        const size_t begin = units * t / parts * unit;
        const size_t count = (t + 1 < parts ? units * (t + 1) / parts * unit : length) - begin;
        transpose_part(call, cuts_m ? (block){begin, count, 0, n} : (block){0, m, begin, count});
    }
}

static be_status setup(const be_call *call, void **state) {
    const size_t elements = call->dims[0] * call->dims[1];
    /* With short rows of A, the plain loops write so few streams that they may keep up. */
    if (may_stream(call) && call->dims[1] >= SURELY_STREAMS &&
        elements * sizeof(be_real) > be_l3_bytes(call->params[0].x)) {
        return be_choose_way(call, (be_ways){.run = {transpose_streaming}}, state);
    }
    const be_teams may = be_teams_for_bytes(call, elements * sizeof(be_real));
    return be_choose_way(
        call,
        (be_ways){.run = {may.alone ? transpose_alone : NULL, may.alone ? transpose_plainly : NULL,
                          may.together ? transpose_together : NULL,
                          may.together ? transpose_plainly_together : NULL,
                          may_stream(call) ? transpose_streaming : NULL}},
        state);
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
    BE_CODE(.applies = be_isa_applies, .workspace_bytes = workspace_bytes, .setup = setup,
            .run = be_run_way, .teardown = free),
};
