/* What the micro-kernels need of an instruction set, beyond the compiler's arithmetic on vectors.
 * Like theirs, each name here stands for that of the set being compiled, such as load_avx2. */

#include "../../lanes.h"

#define load BE_NAMED(load)
#define store BE_NAMED(store)
#define first_lanes BE_NAMED(first_lanes)
#define load_masked BE_NAMED(load_masked)
#define store_masked BE_NAMED(store_masked)
#define load_first BE_NAMED(load_first)
#define store_first BE_NAMED(store_first)
#define in_register BE_NAMED(in_register)
#define add_pairs BE_NAMED(add_pairs)
#define sums_of_lanes BE_NAMED(sums_of_lanes)

#define LANES ((size_t)BE_LANES)
#define KERNEL_INLINE BE_TARGET BE_INLINE

/* The type of an AVX-512 mask. */
#if BE_REAL_BYTES == 8
#define MASK __mmask8
#else
#define MASK __mmask16
#endif

KERNEL_INLINE be_reals load(const be_real *from) {
    return *(const be_stored_reals *)from;
}

KERNEL_INLINE void store(be_real *to, be_reals values) {
    *(be_stored_reals *)to = values;
}

/* load_masked and store_masked touch `count` elements, fewer than LANES. The rest load as 0. */
#if BE_VECTOR_BYTES == 64

KERNEL_INLINE MASK first_lanes(size_t count) {
    return (MASK)((1U << count) - 1);
}

KERNEL_INLINE be_reals load_masked(const be_real *from, size_t count) {
    return BE_FOR_REAL(_mm512_maskz_loadu)(first_lanes(count), from);
}

KERNEL_INLINE void store_masked(be_real *to, be_reals values, size_t count) {
    BE_FOR_REAL(_mm512_mask_storeu)(to, first_lanes(count), values);
}

#elif BE_VECTOR_BYTES == 32

KERNEL_INLINE __m256i first_lanes(size_t count) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(count * sizeof(be_real))),
                              _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
}

KERNEL_INLINE be_reals load_masked(const be_real *from, size_t count) {
    return BE_FOR_REAL(_mm256_maskload)(from, first_lanes(count));
}

/* In pieces, as AVX2's masked store is slow on AMD processors. */
KERNEL_INLINE void store_masked(be_real *to, be_reals values, size_t count) {
    const size_t bytes = count * sizeof(be_real);
    __m128i rest = _mm256_castsi256_si128((__m256i)values);
    if (bytes & 16) {
        _mm_storeu_si128((__m128i *)to, rest);
        rest = _mm256_extracti128_si256((__m256i)values, 1);
    }
    if (bytes & 8) {
        _mm_storel_epi64((__m128i *)(to + (bytes & 16) / sizeof(be_real)), rest);
        rest = _mm_srli_si128(rest, 8);
    }
    if (bytes & 4) {
        to[count - 1] = _mm_cvtss_f32(_mm_castsi128_ps(rest));
    }
}

#else

KERNEL_INLINE be_reals load_masked(const be_real *from, size_t count) {
    be_reals values = {0};
    UNROLLED for (size_t lane = 0; lane < LANES - 1; lane++) {
        values[lane] = lane < count ? from[lane] : 0;
    }
    return values;
}

KERNEL_INLINE void store_masked(be_real *to, be_reals values, size_t count) {
    UNROLLED for (size_t lane = 0; lane < LANES - 1; lane++) {
        if (lane < count) {
            to[lane] = values[lane];
        }
    }
}

#endif

KERNEL_INLINE be_reals load_first(const be_real *from, size_t count) {
    if (count >= LANES) {
        return load(from);
    }
    return load_masked(from, count);
}

KERNEL_INLINE void store_first(be_real *to, be_reals values, size_t count) {
    if (count >= LANES) {
        store(to, values);
    } else {
        store_masked(to, values, count);
    }
}

/* For a vector with several uses. Left to itself, gcc may load it again for each. */
KERNEL_INLINE be_reals in_register(be_reals values) {
#if BE_VECTOR_BYTES > 16
    __asm__("" : "+v"(values));
#endif
    return values;
}

/* In each 16 bytes, adds the two halves of x and the two halves of y, and interleaves those. */
KERNEL_INLINE be_reals add_pairs(be_reals x, be_reals y) {
#if BE_VECTOR_BYTES == 64
    return BE_FOR_REAL(_mm512_unpacklo)(x, y) + BE_FOR_REAL(_mm512_unpackhi)(x, y);
#elif BE_VECTOR_BYTES == 32
    return BE_FOR_REAL(_mm256_unpacklo)(x, y) + BE_FOR_REAL(_mm256_unpackhi)(x, y);
#elif BE_REAL_BYTES == 8
    return (be_reals){x[0], y[0]} + (be_reals){x[1], y[1]};
#else
    return (be_reals){x[0], y[0], x[1], y[1]} + (be_reals){x[2], y[2], x[3], y[3]};
#endif
}

/* Adds up the lanes of each of BE_GROUP vectors. Together they need far fewer shuffles. */
KERNEL_INLINE be_group sums_of_lanes(const be_reals x[BE_GROUP]) {
#if BE_REAL_BYTES == 8
    const be_reals mixed = add_pairs(x[0], x[1]);
#else
    const be_reals mixed = add_pairs(add_pairs(x[0], x[2]), add_pairs(x[1], x[3]));
#endif
    const union {
        be_reals whole;
        be_group groups[LANES / BE_GROUP];
    } parts = {mixed};
    be_group sums = parts.groups[0];
    UNROLLED for (size_t i = 1; i < LANES / BE_GROUP; i++) {
        sums += parts.groups[i];
    }
    return sums;
}
