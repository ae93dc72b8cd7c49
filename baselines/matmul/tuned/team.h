/* Gives each thread a part of the product, and takes it through that part block by block. Each
 * thread packs its own blocks of B, where BLAS libraries share theirs: that repeats some copying,
 * but no thread waits for another or reads from another's cache. */
#ifndef BE_MATMUL_TUNED_TEAM_H
#define BE_MATMUL_TUNED_TEAM_H

#include <stdint.h>

#include "block.h"
#include "job.h"

typedef struct {
    size_t begin, count;
} span;

typedef struct {
    const be_matmul_plan *plan;
    be_product whole;
    /* The workspace, in this order. */
    be_job *jobs;       /* one for each part */
    be_real *packed;    /* a block of B for each job */
    be_real *partial_c; /* a C for each depth part but the first */
} team;

/* Share `index` of `length`, when that is cut as evenly as whole units allow. */
static inline span share(size_t length, size_t unit, size_t shares, size_t index) {
    const size_t units = be_divide_up(length, unit);
    const size_t begin = units * index / shares * unit;
    const size_t end = be_min_size(units * (index + 1) / shares * unit, length);
    return (span){begin, end - begin};
}

static be_product piece_of(const be_product *whole, span rows, span columns, span depth) {
    return (be_product){.m = rows.count,
                        .n = columns.count,
                        .k = depth.count,
                        .a = whole->a + rows.begin * whole->a_stride + depth.begin,
                        .b = whole->b + depth.begin * whole->b_stride + columns.begin,
                        .c = whole->c + rows.begin * whole->b_stride + columns.begin,
                        .a_stride = whole->a_stride,
                        .b_stride = whole->b_stride};
}

/* No two of them share a cache line. */
static size_t partial_c_reals(const be_matmul_plan *plan) {
    return be_round_up(plan->m * plan->n, BE_LINE_REALS);
}

static be_product part_at(const team *t, size_t index) {
    const be_matmul_plan *plan = t->plan;
    const size_t j = index % plan->column_parts;
    const size_t i = index / plan->column_parts % plan->row_parts;
    const size_t p = index / plan->column_parts / plan->row_parts;
    be_product whole = t->whole;
    if (p > 0) {
        whole.c = t->partial_c + (p - 1) * partial_c_reals(plan);
    }
    const be_extents unit = be_units_of_parts(plan->kernel);
    return piece_of(&whole, share(plan->m, unit.m, plan->row_parts, i),
                    share(plan->n, unit.n, plan->column_parts, j),
                    share(plan->k, unit.k, plan->depth_parts, p));
}

static size_t block_count(const be_matmul_plan *plan, const be_product *part) {
    return be_divide_up(part->n, plan->block_columns) * be_divide_up(part->k, plan->block_depth);
}

/* Unless B is streamed, blocks are numbered along its rows, so that neighbours reuse the same
 * columns of A. */
static be_product block_at(const be_matmul_plan *plan, const be_product *part, size_t index) {
    const size_t across = be_divide_up(part->n, plan->block_columns);
    const size_t down = be_divide_up(part->k, plan->block_depth);
    const size_t j = (plan->streams_b ? index / down : index % across) * plan->block_columns;
    const size_t p = (plan->streams_b ? index % down : index / across) * plan->block_depth;
    be_product block =
        piece_of(part, (span){0, part->m}, (span){j, be_min_size(plan->block_columns, part->n - j)},
                 (span){p, be_min_size(plan->block_depth, part->k - p)});
    block.accumulate = p > 0;
    return block;
}

/* The block points to `product`. */
static be_block open_block(const be_matmul_plan *plan, const be_product *part, size_t index,
                           be_product *product, be_real *packed) {
    *product = block_at(plan, part, index);
    be_block block = be_block_of(plan, product, packed);
    if (plan->streams_b && plan->lines_each_turn > 0 && index + 1 < block_count(plan, part)) {
        const be_product next = block_at(plan, part, index + 1);
        block.lookahead = (be_lookahead){.first = next.b,
                                         .rows = next.k,
                                         .columns = next.n,
                                         .stride = next.b_stride,
                                         .lines_each_turn = plan->lines_each_turn};
    }
    return block;
}

static void multiply_part(const be_matmul_plan *plan, const be_product *part, be_real *packed) {
    /* The smallest products would notice the divisions that find a block. */
    if (part->n <= plan->block_columns && part->k <= plan->block_depth) {
        be_block block = be_block_of(plan, part, packed);
        be_block_multiply(plan, &block, 0, part->m);
        return;
    }
    const size_t count = block_count(plan, part);
    for (size_t index = 0; index < count; index++) {
        be_product product;
        be_block block = open_block(plan, part, index, &product, packed);
        be_block_multiply(plan, &block, 0, part->m);
    }
}

static be_work work_of_part(const team *t, size_t index) {
    const be_product part = part_at(t, index);
    if (t->plan->cuts_strips) { /* whose own blocks the job need not know */
        return (be_work){.part = index,
                         .end_block = 1,
                         .end = part.n,
                         .chunk_slices = t->plan->block_columns,
                         .fewest_to_divide = 1};
    }
    return (be_work){.part = index,
                     .end_block = block_count(t->plan, &part),
                     .end = part.m,
                     .chunk_slices = t->plan->chunk_rows,
                     .fewest_to_divide = BE_MIN_CHUNKS_TO_DIVIDE * t->plan->chunk_rows};
}

static void finish_strips(const team *t, be_job *job, be_real *packed) {
    for (be_chunk chunk; be_job_next(job, &chunk);) {
        const be_product part = part_at(t, chunk.part);
        const span columns = {chunk.first, chunk.end - chunk.first};
        const be_product strip = piece_of(&part, (span){0, part.m}, columns, (span){0, part.k});
        multiply_part(t->plan, &strip, packed);
    }
}

static void finish_rows(const team *t, be_job *job, be_real *packed) {
    size_t open_index = SIZE_MAX;
    be_product product = {0};
    be_block block = {.product = &product};
    for (be_chunk chunk; be_job_next(job, &chunk);) {
        if (chunk.block != open_index) {
            const be_product part = part_at(t, chunk.part);
            block = open_block(t->plan, &part, chunk.block, &product, packed);
            open_index = chunk.block;
        }
        be_block_multiply(t->plan, &block, chunk.first, chunk.end);
    }
}

static void take_part(const team *t, size_t index) {
    be_real *packed = t->packed + index * be_packed_reals(t->plan);
    if (!be_steals_work(t->plan)) {
        const be_product part = part_at(t, index);
        multiply_part(t->plan, &part, packed);
        return;
    }
    do {
        if (t->plan->cuts_strips) {
            finish_strips(t, &t->jobs[index], packed);
        } else {
            finish_rows(t, &t->jobs[index], packed);
        }
    } while (be_job_steal(&t->jobs[index], t->jobs, be_matmul_parts(t->plan)));
}

static void add_partial_cs(const team *t) {
    const size_t count = t->plan->m * t->plan->n;
    for (size_t p = 1; p < t->plan->depth_parts; p++) {
        const be_real *partial = t->partial_c + (p - 1) * partial_c_reals(t->plan);
        /* Equal static loops give a thread the same elements each time. */
#pragma omp for simd schedule(static) nowait
        for (size_t i = 0; i < count; i++) {
            t->whole.c[i] += partial[i];
        }
    }
}

/* The whole team starts, even for fewer parts: libgomp ends the threads that a smaller team leaves
 * out, and their successors would not be pinned. */
static void run_in_parallel(const team *t, size_t parts) {
#pragma omp parallel
    {
#pragma omp for schedule(static) nowait
        for (size_t index = 0; index < parts; index++) {
            take_part(t, index);
        }
        if (t->plan->depth_parts > 1) {
#pragma omp barrier
            add_partial_cs(t);
        }
    }
}

static size_t be_matmul_workspace_bytes(const be_matmul_plan *plan) {
    return be_matmul_parts(plan) * (sizeof(be_job) + be_packed_reals(plan) * sizeof(be_real)) +
           (plan->depth_parts - 1) * partial_c_reals(plan) * sizeof(be_real);
}

/* C = A B. The workspace is aligned to a cache line. */
static inline void be_matmul_run(const be_matmul_plan *plan, const be_real *a, const be_real *b,
                                 be_real *c, void *workspace) {
    const size_t parts = be_matmul_parts(plan);
    team t = {.plan = plan,
              .whole = {.m = plan->m,
                        .n = plan->n,
                        .k = plan->k,
                        .a = a,
                        .b = b,
                        .a_stride = plan->k,
                        .b_stride = plan->n},
              .jobs = workspace};
    t.whole.c = c;
    t.packed = (be_real *)(t.jobs + parts);
    if (parts == 1) {
        multiply_part(plan, &t.whole, t.packed);
        return;
    }
    t.partial_c = t.packed + parts * be_packed_reals(plan);

    const size_t jobs = be_steals_work(plan) ? parts : 0;
    for (size_t index = 0; index < jobs; index++) {
        be_job_init(&t.jobs[index], work_of_part(&t, index));
    }
    run_in_parallel(&t, parts);
    for (size_t index = 0; index < jobs; index++) {
        be_job_destroy(&t.jobs[index]);
    }
}

#endif
