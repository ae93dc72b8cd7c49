/* The micro-kernel for any processor. Where the plain loops load and store an element of C for each
 * multiply-add, this holds a 6x8 tile of C in registers along the whole depth, so that 8 loads feed
 * 12 vector multiply-adds. The compiler maps its vectors of 4 floats to SSE, NEON or the like. */
#include "micro_kernel.h"

#include <string.h>

enum { ROWS = 6, VECTORS = 2, LANES = 4, COLUMNS = VECTORS * LANES };

typedef float float4 __attribute__((vector_size(LANES * sizeof(float))));

/* One step along the depth: the outer product of a column of A and a row of B. */
static inline void add_outer_product(float4 sums[ROWS][VECTORS], const float *const a[ROWS],
                                     const float *b, size_t step) {
#pragma GCC unroll 16
    for (size_t i = 0; i < ROWS; i++) {
#pragma GCC unroll 16
        for (size_t v = 0; v < VECTORS; v++) {
            float4 b_values;
            memcpy(&b_values, b + step * COLUMNS + v * LANES, sizeof b_values);
            sums[i][v] += a[i][step] * b_values;
        }
    }
}

static void store_row(const be_tile *tile, size_t row, float4 left, float4 right) {
    float sums[COLUMNS];
    memcpy(sums, &left, sizeof left);
    memcpy(sums + LANES, &right, sizeof right);
    float *c = tile->c + row * tile->c_stride;
    for (size_t j = 0; j < tile->columns; j++) {
        c[j] = tile->accumulate ? c[j] + sums[j] : sums[j];
    }
}

static void multiply_6x8(const be_tile *tile) {
    const float *a[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        a[i] = be_tile_a_row(tile, i);
    }

    float4 sums[ROWS][VECTORS] = {0};
    for (size_t step = 0; step < tile->depth;) {
        be_tile_prefetch(tile, step);
        const size_t end = be_min_size(step + BE_LINE_FLOATS, tile->depth);
        for (; step < end; step++) {
            add_outer_product(sums, a, tile->b, step);
        }
    }

#pragma GCC unroll 16
    for (size_t i = 0; i < ROWS; i++) {
        if (i < tile->rows) {
            store_row(tile, i, sums[i][0], sums[i][1]);
        }
    }
}

const be_micro_kernel *be_micro_kernel_portable(void) {
    static const be_micro_kernel kernel = {
        .rows = ROWS, .columns = COLUMNS, .lanes = LANES, .multiply = multiply_6x8};
    return &kernel;
}
