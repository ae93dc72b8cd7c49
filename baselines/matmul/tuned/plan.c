/* Chooses how a product is shared among threads, and the size of the blocks of B. */
#include "plan.h"

#include <unistd.h>

/* Rough costs, in the time of one vector multiply-add. They only have to rank the divisions. */
static const double pack_b_cost = 1.5;   /* a float */
static const double read_a_cost = 0.5;   /* a float; prefetching hides most of it */
static const double add_c_cost = 2.0;    /* a float of a partial C */
static const double team_cost = 10000.0; /* starting the threads, or a barrier */

static size_t round_up(size_t x, size_t unit) {
    return be_divide_up(x, unit) * unit;
}

static size_t max_size(size_t x, size_t y) {
    return x > y ? x : y;
}

static size_t largest_share(size_t length, size_t unit, size_t shares) {
    return be_divide_up(be_divide_up(length, unit), shares) * unit;
}

/* Of the thread with the largest part. */
static double estimated_time(const be_matmul_plan *plan) {
    const be_micro_kernel *kernel = plan->kernel;
    const double m = (double)largest_share(plan->m, kernel->rows, plan->row_parts);
    const double n = (double)largest_share(plan->n, kernel->lanes, plan->column_parts);
    const double k = (double)largest_share(plan->k, 1, plan->depth_parts);
    double time = m * n * k / (double)kernel->lanes + k * n * pack_b_cost + m * k * read_a_cost;
    if (be_matmul_parts(plan) > 1) {
        time += team_cost;
    }
    if (plan->depth_parts > 1) {
        time += team_cost + m * n * add_c_cost;
    }
    return time;
}

static be_matmul_plan fastest_division(be_matmul_plan best, size_t threads) {
    const size_t m = best.m;
    const size_t n = best.n;
    const size_t max_row_parts = be_divide_up(m, best.kernel->rows);
    const size_t max_column_parts = be_divide_up(n, best.kernel->columns);
    /* Each depth part needs a C of its own; together they stay below a quarter of A and B. */
    const size_t max_depth_parts = max_size(best.k / (4 * be_min_size(m, n)), 1);

    be_matmul_plan plan = best;
    double best_time = estimated_time(&best);
    if (best_time < team_cost) {
        return best;
    }
    for (size_t p = 1; p <= be_min_size(threads, max_depth_parts); p++) {
        for (size_t j = 1; j <= be_min_size(threads / p, max_column_parts); j++) {
            plan.depth_parts = p;
            plan.column_parts = j;
            plan.row_parts = be_min_size(threads / p / j, max_row_parts);
            const double time = estimated_time(&plan);
            if (time < best_time) {
                best = plan;
                best_time = time;
            }
        }
    }
    return best;
}

static size_t l2_bytes(void) {
#ifdef _SC_LEVEL2_CACHE_SIZE
    const long bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
    if (bytes > 0) {
        return (size_t)bytes;
    }
#endif
    return 512 * 1024;
}

/* A block takes half of L2, and leaves the rest to the rows of A and C that pass through. Depth
 * comes first, as C is read and written once for each block along it. */
static void choose_blocks(be_matmul_plan *plan) {
    const be_micro_kernel *kernel = plan->kernel;
    const size_t parts = be_matmul_parts(plan);
    const size_t operand_floats = (plan->m + plan->n) * plan->k + plan->m * plan->n;
    /* With the partial Cs, the workspace stays within the size of the operands. */
    const size_t floats =
        be_min_size(l2_bytes() / 2 / sizeof(float), operand_floats / 4 * 3 / parts);
    const size_t part_depth = largest_share(plan->k, 1, plan->depth_parts);
    const size_t part_columns = largest_share(plan->n, kernel->lanes, plan->column_parts);

    const size_t max_depth = be_min_size(kernel->max_depth, max_size(floats / kernel->columns, 1));
    plan->block_depth = be_divide_up(part_depth, be_divide_up(part_depth, max_depth));
    const size_t panels = max_size(floats / plan->block_depth / kernel->columns, 1);
    plan->block_columns =
        be_min_size(panels * kernel->columns, round_up(part_columns, kernel->columns));
}

/* Long enough that taking a lock for each costs nothing. */
static size_t chunk_rows(const be_matmul_plan *plan) {
    enum { MIN_TILES = 4, MIN_FLOATS_OF_B = 1 << 16 };
    const size_t tiles = MIN_FLOATS_OF_B / (plan->block_depth * plan->block_columns);
    return max_size(tiles, MIN_TILES) * plan->kernel->rows;
}

be_matmul_plan be_matmul_plan_for(const be_micro_kernel *kernel, size_t m, size_t n, size_t k,
                                  size_t threads) {
    const be_matmul_plan undivided = {.kernel = kernel,
                                      .m = m,
                                      .n = n,
                                      .k = k,
                                      .row_parts = 1,
                                      .column_parts = 1,
                                      .depth_parts = 1};
    be_matmul_plan plan = fastest_division(undivided, threads);
    choose_blocks(&plan);
    plan.chunk_rows = chunk_rows(&plan);
    return plan;
}
