/* The costly part of a pull. It is included once for each instruction set; see each_isa.h. */
#include "../../lanes.h"

#undef SCALE_FACTOR

/* inverse_cube gives 1 / square^(3/2), divided by SCALE_FACTOR. From an estimate y of the
 * inverse root, with e = 1 - square y^2, that is y^3 (1 + 3/2 e + 15/8 e^2 + ...). */
#if BE_VECTOR_BYTES == 64 && BE_REAL_BYTES == 4

/* With 14 bits in y, two terms are enough. They are 3/2 (5/3 - square y^2), and the factor can wait
 * until the sum is complete. Its value allows for the rounding of 5/3. */
#define SCALE_FACTOR (1 / ((double)(5.0F / 3) - 1))

BE_TARGET BE_INLINE be_reals BE_NAMED(inverse_cube)(be_reals square) {
    const be_reals y = _mm512_rsqrt14_ps(square);
    const be_reals y2 = y * y;
    return y * y2 * (be_reals)_mm512_fnmadd_ps(square, y2, _mm512_set1_ps(5.0F / 3));
}

#elif BE_VECTOR_BYTES > 16

#define SCALE_FACTOR 1.0

BE_TARGET BE_INLINE be_reals BE_NAMED(inverse_cube)(be_reals square) {
    static const be_real SERIES[] = {3.0F / 2, 15.0F / 8, 35.0F / 16, 315.0F / 128, 693.0F / 256};
#if BE_VECTOR_BYTES == 64
    const be_reals y = _mm512_rsqrt14_pd(square);
    const int terms = 4;
#elif BE_REAL_BYTES == 8
    const be_reals y = _mm256_cvtps_pd(_mm_rsqrt_ps(_mm256_cvtpd_ps(square))); /* 11 bits */
    const int terms = 5;
#else
    const be_reals y = _mm256_rsqrt_ps(square);
    const int terms = 2;
#endif
    const be_reals y2 = y * y;
    const be_reals e = 1 - square * y2;
    const be_reals estimate = y * y2;
    be_reals series = be_splat(SERIES[terms - 1]);
#pragma GCC unroll 4
    for (int k = terms - 2; k >= 0; k--) {
        series = series * e + SERIES[k];
    }
    return estimate + estimate * (series * e);
}

#else

#define SCALE_FACTOR 1.0

BE_TARGET BE_INLINE be_reals BE_NAMED(inverse_cube)(be_reals square) {
    return 1 / (square * be_sqrt(square));
}

#endif
