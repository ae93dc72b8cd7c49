/* The sizes of the caches, and stores that bypass them. An ordinary store first reads its line from
 * memory. A streaming store writes a whole line without reading it, and leaves it in no cache. */
#ifndef BE_BASELINES_CACHE_H
#define BE_BASELINES_CACHE_H

#include <breakeven_cpu.h>
#include <pthread.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "isa.h"

enum { BE_LINE_BYTES = 64, BE_LINE_REALS = BE_LINE_BYTES / sizeof(be_real) };
enum { BE_INTO_L2 = 2 }; /* the last argument of __builtin_prefetch */

static be_caches be_known_caches;

static inline void be_learn_caches(void) {
    be_known_caches = be_read_caches();
}

static inline const be_caches *be_caches_here(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, be_learn_caches);
    return &be_known_caches;
}

/* Of one core. */
static inline size_t be_l2_bytes(void) {
    const size_t l2_bytes = be_caches_here()->l2_bytes;
    return l2_bytes > 0 ? l2_bytes : (size_t)512 << 10;
}

/* The most that `threads` threads can keep in L3. Too high a guess only forgoes a gain. */
static inline size_t be_l3_bytes(size_t threads) {
    const be_caches *caches = be_caches_here();
    if (caches->l3_bytes == 0) {
        return (size_t)256 << 20;
    }
    return caches->l3_bytes * (threads < caches->l3_count ? threads : caches->l3_count);
}

/* For a prefetch. The processor's own stops at each page, and runs less far ahead. */
static inline const void *be_ahead_of(const void *place, size_t distance_bytes) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie past the end of the array */
    return (const void *)((uintptr_t)place + distance_bytes);
}

#ifdef __x86_64__

/* Not BE_INLINE, which would force them into callers that lack their instructions. */
BE_TARGET_AVX512 static inline void be_stream_line_avx512(void *line, const void *values) {
    _mm512_stream_si512(line, _mm512_loadu_si512(values));
}

BE_TARGET_AVX2 static inline void be_stream_line_avx2(__m256i *line, const __m256i *values) {
    _mm256_stream_si256(line, _mm256_loadu_si256(values));
    _mm256_stream_si256(line + 1, _mm256_loadu_si256(values + 1));
}

#endif

/* Copies BE_LINE_BYTES from `values`, which may lie anywhere, to the start of a cache line. A
 * thread calls be_end_streaming after its last one. */
BE_INLINE void be_stream_line(be_isa isa, void *line, const void *values) {
#ifdef __x86_64__
    if (isa == BE_ISA_AVX512) {
        be_stream_line_avx512(line, values);
    } else if (isa == BE_ISA_AVX2) {
        be_stream_line_avx2(line, values);
    } else {
        for (size_t i = 0; i < BE_LINE_BYTES / sizeof(__m128i); i++) {
            _mm_stream_si128((__m128i *)line + i, _mm_loadu_si128((const __m128i *)values + i));
        }
    }
#else
    /* Arm server cores notice a run of whole-line stores and skip the read by themselves. */
    (void)isa;
    memcpy(line, values, BE_LINE_BYTES);
#endif
}

/* Copies any number of elements. The parts of lines at the two ends take ordinary stores. */
BE_INLINE void be_stream_reals(be_isa isa, be_real *to, const be_real *from, size_t count) {
    const size_t to_line = -(uintptr_t)to % BE_LINE_BYTES / sizeof(be_real);
    size_t done = to_line < count ? to_line : count;
    if (done > 0) {
        memcpy(to, from, done * sizeof(be_real));
    }
    for (; done + BE_LINE_REALS <= count; done += BE_LINE_REALS) {
        be_stream_line(isa, to + done, from + done);
    }
    if (done < count) {
        memcpy(to + done, from + done, (count - done) * sizeof(be_real));
    }
}

/* Without it, other threads may see the next barrier before the stores. */
BE_INLINE void be_end_streaming(void) {
#ifdef __x86_64__
    _mm_sfence();
#endif
}

#endif
