/* The AVX-512 micro-kernel: the AVX2 one with vectors twice as wide and twice as many registers.
 * 6 rows of 4 vectors take 24 of the 32, so that 10 loads feed 24 multiply-adds, and mask
 * registers handle the right edge of C at no cost. */
#include "micro_kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX512 __attribute__((target("avx512f")))
#define AVX512_INLINE AVX512 __attribute__((always_inline)) inline

enum { ROWS = 6, VECTORS = 4, LANES = 16, COLUMNS = VECTORS * LANES, STEPS_AHEAD = 4 };

/* One step along the depth: the outer product of a column of A and a row of B. */
static AVX512_INLINE void add_outer_product(__m512 sums[ROWS][VECTORS], const float *const a[ROWS],
                                            const float *b, size_t step, size_t vectors) {
#pragma GCC unroll 16
    for (size_t v = 0; v < vectors; v++) {
        /* Four lines for each step are more than the hardware brings from L2 in time. */
        __builtin_prefetch(b + (step + STEPS_AHEAD) * COLUMNS + v * LANES);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < ROWS; i++) {
        const __m512 a_value = _mm512_set1_ps(a[i][step]);
#pragma GCC unroll 16
        for (size_t v = 0; v < vectors; v++) {
            const __m512 b_values = _mm512_load_ps(b + step * COLUMNS + v * LANES);
            sums[i][v] = _mm512_fmadd_ps(a_value, b_values, sums[i][v]);
        }
    }
}

static AVX512_INLINE void store(float *c, __m512 sum, size_t columns, bool accumulate) {
    const __mmask16 mask = (__mmask16)((1U << be_min_size(columns, LANES)) - 1);
    _mm512_mask_storeu_ps(c, mask,
                          accumulate ? _mm512_add_ps(sum, _mm512_maskz_loadu_ps(mask, c)) : sum);
}

/* `vectors` is a constant in each caller, so the loops unroll and `sums` lives in registers. */
static AVX512_INLINE void multiply_vectors(const be_tile *tile, size_t vectors) {
    const float *a[ROWS];
    __m512 sums[ROWS][VECTORS];
#pragma GCC unroll 16
    for (size_t i = 0; i < ROWS; i++) {
        a[i] = be_tile_a_row(tile, i);
#pragma GCC unroll 16
        for (size_t v = 0; v < vectors; v++) {
            sums[i][v] = _mm512_setzero_ps();
        }
    }

    for (size_t step = 0; step < tile->depth;) {
        be_tile_prefetch(tile, step);
        const size_t end = be_min_size(step + BE_LINE_FLOATS, tile->depth);
        for (; step < end; step++) {
            add_outer_product(sums, a, tile->b, step, vectors);
        }
    }

    const be_tile out = *tile; /* a vector store may alias *tile, but not this copy */
#pragma GCC unroll 16
    for (size_t i = 0; i < ROWS; i++) {
#pragma GCC unroll 16
        for (size_t v = 0; v < vectors; v++) {
            if (i < out.rows) {
                store(out.c + i * out.c_stride + v * LANES, sums[i][v], out.columns - v * LANES,
                      out.accumulate);
            }
        }
    }
}

static AVX512 void multiply_6x64(const be_tile *tile) {
    switch (be_divide_up(tile->columns, LANES)) {
    case 1:
        multiply_vectors(tile, 1);
        break;
    case 2:
        multiply_vectors(tile, 2);
        break;
    case 3:
        multiply_vectors(tile, 3);
        break;
    default:
        multiply_vectors(tile, VECTORS);
    }
}

const be_micro_kernel *be_micro_kernel_avx512(void) {
    static const be_micro_kernel kernel = {
        .rows = ROWS, .columns = COLUMNS, .lanes = LANES, .multiply = multiply_6x64};
    return __builtin_cpu_supports("avx512f") ? &kernel : NULL;
}

#else

const be_micro_kernel *be_micro_kernel_avx512(void) {
    return NULL;
}

#endif
