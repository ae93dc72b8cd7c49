/* How a product is shared among threads and cut into blocks that fit the cache. */
#ifndef BE_MATMUL_TUNED_PLAN_H
#define BE_MATMUL_TUNED_PLAN_H

#include "micro_kernel.h"

/* The product is cut into row_parts x column_parts x depth_parts parts, one for each thread that
 * takes part. A thread goes through its part of B in blocks of block_depth x block_columns. */
typedef struct {
    const be_micro_kernel *kernel;
    size_t m, n, k;
    size_t row_parts, column_parts, depth_parts;
    size_t block_depth;
    size_t block_columns; /* a multiple of the kernel's columns */
    size_t chunk_rows;    /* taken on at a time; a multiple of the kernel's rows */
} be_matmul_plan;

/* m, n, k and threads are at least 1. */
be_matmul_plan be_matmul_plan_for(const be_micro_kernel *kernel, size_t m, size_t n, size_t k,
                                  size_t threads);

static inline size_t be_matmul_parts(const be_matmul_plan *plan) {
    return plan->row_parts * plan->column_parts * plan->depth_parts;
}

#endif
