/* The AVX2 micro-kernel: the portable one with 8 floats to a vector and fused multiply-adds.
 * 6 rows of 2 vectors keep 12 sums in flight, enough to hide the latency of two FMA units, and
 * leave 4 of the 16 registers for a row of B and broadcasts of A. */
#include "micro_kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,fma")))
#define AVX2_INLINE AVX2 __attribute__((always_inline)) inline

enum { ROWS = 6, VECTORS = 2, LANES = 8, COLUMNS = VECTORS * LANES };

/* One step along the depth: the outer product of a column of A and a row of B. */
static AVX2_INLINE void add_outer_product(__m256 sums[ROWS][VECTORS], const float *const a[ROWS],
                                          const float *b, size_t step, size_t vectors) {
#pragma GCC unroll 16
    for (size_t i = 0; i < ROWS; i++) {
        const __m256 a_value = _mm256_set1_ps(a[i][step]);
#pragma GCC unroll 16
        for (size_t v = 0; v < vectors; v++) {
            const __m256 b_values = _mm256_load_ps(b + step * COLUMNS + v * LANES);
            sums[i][v] = _mm256_fmadd_ps(a_value, b_values, sums[i][v]);
        }
    }
}

/* Masked stores are slow on AMD processors, so whole vectors avoid them. */
static AVX2_INLINE void store(float *c, __m256 sum, size_t columns, bool accumulate) {
    if (columns >= LANES) {
        _mm256_storeu_ps(c, accumulate ? _mm256_add_ps(sum, _mm256_loadu_ps(c)) : sum);
        return;
    }
    const __m256i mask = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)columns),
                                            _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    _mm256_maskstore_ps(c, mask,
                        accumulate ? _mm256_add_ps(sum, _mm256_maskload_ps(c, mask)) : sum);
}

/* `vectors` is a constant in each caller, so the loops unroll and `sums` lives in registers. */
static AVX2_INLINE void multiply_vectors(const be_tile *tile, size_t vectors) {
    const float *a[ROWS];
    __m256 sums[ROWS][VECTORS];
#pragma GCC unroll 16
    for (size_t i = 0; i < ROWS; i++) {
        a[i] = be_tile_a_row(tile, i);
#pragma GCC unroll 16
        for (size_t v = 0; v < vectors; v++) {
            sums[i][v] = _mm256_setzero_ps();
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

static AVX2 void multiply_6x16(const be_tile *tile) {
    if (tile->columns > LANES) {
        multiply_vectors(tile, 2);
    } else {
        multiply_vectors(tile, 1);
    }
}

const be_micro_kernel *be_micro_kernel_avx2(void) {
    static const be_micro_kernel kernel = {.rows = ROWS,
                                           .columns = COLUMNS,
                                           .lanes = LANES,
                                           .max_depth = 512,
                                           .multiply = multiply_6x16};
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? &kernel : NULL;
}

#else

const be_micro_kernel *be_micro_kernel_avx2(void) {
    return NULL;
}

#endif
