/* Vectors of be_real, and what the compiler's own arithmetic on them lacks. A body for each_isa.h
 * includes this, so it has no include guard, and its names stand for that instruction set's. */
#include <math.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define BE_LANES (BE_VECTOR_BYTES / BE_REAL_BYTES)
#define be_reals BE_NAMED(be_reals)
#define be_stored_reals BE_NAMED(be_stored_reals)
#define be_wholes BE_NAMED(be_wholes)
#define be_splat BE_NAMED(be_splat)
#define be_sqrt BE_NAMED(be_sqrt)
#define be_sum_of_lanes BE_NAMED(be_sum_of_lanes)

/* be_stored_reals may lie wherever a be_real may, and are for pointers alone: gcc 14 for Arm
 * crashes on a parameter of such a type. BE_FOR_REAL completes an intrinsic's name. */
typedef BE_VECTOR_OF(be_real) be_stored_reals;
typedef be_real be_reals __attribute__((vector_size(BE_VECTOR_BYTES)));
#if BE_REAL_BYTES == 8
typedef uint64_t be_wholes __attribute__((vector_size(BE_VECTOR_BYTES)));
#define BE_FOR_REAL(name) name##_pd
#else
typedef uint32_t be_wholes __attribute__((vector_size(BE_VECTOR_BYTES)));
#define BE_FOR_REAL(name) name##_ps
#endif

/* Subtracting zero, unlike adding it, changes no number, and so costs nothing. */
BE_TARGET BE_INLINE be_reals be_splat(be_real x) {
    return x - (be_reals){0};
}

BE_TARGET BE_INLINE be_reals be_sqrt(be_reals x) {
#if BE_VECTOR_BYTES == 64
    return BE_FOR_REAL(_mm512_sqrt)(x);
#elif BE_VECTOR_BYTES == 32
    return BE_FOR_REAL(_mm256_sqrt)(x);
#else
    be_reals roots = x;
    for (size_t lane = 0; lane < BE_LANES; lane++) {
        roots[lane] = _Generic(x[0], float : sqrtf, double : sqrt)(x[lane]);
    }
    return roots;
#endif
}

BE_TARGET BE_INLINE be_real be_sum_of_lanes(be_reals x) {
    typedef be_real part __attribute__((vector_size(16)));
    const union {
        be_reals whole;
        part parts[BE_VECTOR_BYTES / 16];
    } split = {x};
    part sum = split.parts[0];
    for (size_t i = 1; i < BE_VECTOR_BYTES / 16; i++) {
        sum += split.parts[i];
    }
#if BE_REAL_BYTES == 4
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
#else
    return sum[0] + sum[1];
#endif
}

/* A shuffle's indices must be written out. */
#define BE_TWO_LANES(f, a, i) f(a, i), f(a, (i) + 1)
#define BE_FOUR_LANES(f, a, i) BE_TWO_LANES(f, a, i), BE_TWO_LANES(f, a, (i) + 2)
#define BE_EIGHT_LANES(f, a, i) BE_FOUR_LANES(f, a, i), BE_FOUR_LANES(f, a, (i) + 4)
#undef BE_EACH_LANE
#if BE_LANES == 16
#define BE_EACH_LANE(f, a) BE_EIGHT_LANES(f, a, 0), BE_EIGHT_LANES(f, a, 8)
#elif BE_LANES == 8
#define BE_EACH_LANE(f, a) BE_EIGHT_LANES(f, a, 0)
#elif BE_LANES == 4
#define BE_EACH_LANE(f, a) BE_FOUR_LANES(f, a, 0)
#else
#define BE_EACH_LANE(f, a) BE_TWO_LANES(f, a, 0)
#endif

/* Each lane of the result is the one at f(a, lane), for a macro f, among those of x and then y. */
#ifdef __clang__
#define BE_SHUFFLE(x, y, f, a) __builtin_shufflevector(x, y, BE_EACH_LANE(f, a))
#else
#define BE_SHUFFLE(x, y, f, a) __builtin_shuffle(x, y, (be_wholes){BE_EACH_LANE(f, a)})
#endif
