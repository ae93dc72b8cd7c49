/* The tuned vector add, on both sides of each size at which it changes its method. */
#include "model/variant.h"
#include "support/memory.h"
#include "support/random.h"

#include <math.h>
#include <omp.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

extern const be_variant be_variant_vector_add_openmp_tuned;

enum { ALIGNMENT = 256, GUARD_FLOATS = ALIGNMENT / sizeof(float) };

static float *allocate(size_t count) {
    void *memory = NULL;
    assert_int_equal(posix_memalign(&memory, ALIGNMENT, count * sizeof(float)), 0);
    return be_allocated(memory);
}

static float *random_vector(size_t n, uint64_t seed) {
    float *vector = allocate(n);
    for (size_t i = 0; i < n; i++) {
        vector[i] = (float)(int32_t)be_random_at(seed, i) * 0x1p-31F;
    }
    return vector;
}

/* One addition is rounded once, so the result must be exact. */
static void check(size_t n, const size_t *threads, size_t thread_counts) {
    float *a = random_vector(n, 1);
    float *b = random_vector(n, 2);
    float *guarded = allocate(n + 2 * GUARD_FLOATS);
    float *c = guarded + GUARD_FLOATS;
    for (size_t t = 0; t < thread_counts; t++) {
        memset(guarded, 0xFF, (n + 2 * GUARD_FLOATS) * sizeof(float)); /* NaN */
        const be_call call = {.dims = {n}, .operands = {a, b, c}, .params = {{threads[t], 1, 1}}};
        omp_set_num_threads((int)threads[t]);
        assert_int_equal(be_variant_vector_add_openmp_tuned.run(&call), BE_OK);
        for (size_t i = 0; i < n; i++) {
            if (c[i] != (float)((double)a[i] + b[i])) {
                fail_msg("%zu floats on %zu threads: c[%zu] is %.9g", n, threads[t], i, c[i]);
            }
        }
        for (size_t i = 0; i < GUARD_FLOATS; i++) {
            assert_true(isnan(guarded[i]) && isnan(c[n + i]));
        }
    }
    free(a);
    free(b);
    free(guarded);
}

static void every_short_length(void **state) {
    (void)state;
    static const size_t threads[] = {1, 3};
    for (size_t n = 1; n <= 130; n++) {
        check(n, threads, BE_COUNT(threads));
    }
}

static void lengths_that_threads_share_unevenly(void **state) {
    (void)state;
    static const size_t lengths[] = {8191, 8192, 8193, 8207, 65536, 100003};
    static const size_t threads[] = {1, 2, 3, 7, 16};
    for (size_t i = 0; i < BE_COUNT(lengths); i++) {
        check(lengths[i], threads, BE_COUNT(threads));
    }
}

/* 192 MiB in all: more than one L3 cache holds, on all but the largest processors. */
static void streaming_beyond_the_cache(void **state) {
    (void)state;
    static const size_t threads[] = {1, 3};
    check(((size_t)1 << 24) + 29, threads, BE_COUNT(threads));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_short_length),
        cmocka_unit_test(lengths_that_threads_share_unevenly),
        cmocka_unit_test(streaming_beyond_the_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
