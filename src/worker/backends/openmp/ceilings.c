/* Measures memory bandwidth and the FP32 and FP64 rates. A ceiling is the best seen, not the
 * median. */
#include "worker/backends/openmp/ceilings.h"

#include <math.h>
#include <string.h>

#include "lib/device.h"
#include "worker/operands/host_memory.h"
#include "worker/parallel.h"

/* The widest vector of the processor that this is built for, and enough independent sums to hide
 * the latency of its multiply-add units: two on x86, and up to four on Arm. */
#if defined __AVX512F__
enum { VECTOR_BYTES = 64, CHAINS = 12 };
#elif defined __AVX__
enum { VECTOR_BYTES = 32, CHAINS = 12 };
#elif defined __x86_64__
enum { VECTOR_BYTES = 16, CHAINS = 12 };
#else
enum { VECTOR_BYTES = 16, CHAINS = 24 };
#endif
typedef float lanes __attribute__((vector_size(VECTOR_BYTES)));

#ifdef __clang__ /* which would otherwise cut AVX-512 vectors in two */
#define FULL_WIDTH __attribute__((min_vector_width(8 * VECTOR_BYTES)))
#else
#define FULL_WIDTH
#endif

enum { STEPS = 1 << 20, STREAMS = 4 };
static const double SECONDS_EACH = 0.08;

static volatile float sink;

/* Each sum is what is added to, as Arm's instruction overwrites that operand and no other. */
#define DEFINE_MULTIPLY_ADD(name, real)                                                            \
    FULL_WIDTH static void name(void) {                                                            \
        typedef real vector __attribute__((vector_size(VECTOR_BYTES)));                            \
        const vector decay = (vector){0} + (real)(-1.0F / STEPS + sink * 0);                       \
        vector sums[CHAINS];                                                                       \
        for (int i = 0; i < CHAINS; i++) {                                                         \
            sums[i] = decay + (real)(i + 1);                                                       \
        }                                                                                          \
        for (int step = 0; step < STEPS; step++) {                                                 \
            _Pragma("GCC unroll 24") for (int i = 0; i < CHAINS; i++) {                            \
                sums[i] += sums[i] * decay;                                                        \
            }                                                                                      \
        }                                                                                          \
        for (int i = 1; i < CHAINS; i++) {                                                         \
            sums[0] += sums[i];                                                                    \
        }                                                                                          \
        if (sums[0][0] + sums[0][sizeof(vector) / sizeof(real) - 1] < 0) { /* never */             \
            sink = 1;                                                                              \
        }                                                                                          \
    }

DEFINE_MULTIPLY_ADD(multiply_add_floats, float)
DEFINE_MULTIPLY_ADD(multiply_add_doubles, double)

typedef struct {
    void (*multiply_add)(void);
    double best_s[CPU_SETSIZE];
} peak_search;

static void find_peak(void *context, size_t thread, size_t end) {
    (void)end;
    peak_search *search = context;
    double best_s = INFINITY;
    for (const double end_s = be_now_s() + SECONDS_EACH; be_now_s() < end_s || isinf(best_s);) {
        const double start_s = be_now_s();
        search->multiply_add();
        best_s = fmin(best_s, be_now_s() - start_s);
    }
    search->best_s[thread] = best_s;
}

/* Each thread keeps its own best, as cores can differ in speed and good code balances its load. */
static double peak_flops_per_s(void (*multiply_add)(void), size_t real_bytes) {
    const size_t threads = be_worker_cpus()->max_threads;
    peak_search search = {.multiply_add = multiply_add};
    be_parallel_on(threads, threads, find_peak, &search);
    double flops_per_s = 0;
    for (size_t i = 0; i < threads; i++) {
        flops_per_s += 2.0 * CHAINS * STEPS * VECTOR_BYTES / (double)real_bytes / search.best_s[i];
    }
    return flops_per_s;
}

/* Several streams at once keep more loads in flight than one. */
FULL_WIDTH static void read_all(void *memory, size_t begin, size_t end) {
    const size_t length = (end - begin) / STREAMS;
    const lanes *x = (const lanes *)memory + begin;
    lanes sum = {0};
    for (size_t i = 0; i < length; i++) {
        sum += (x[i] + x[i + length]) + (x[i + 2 * length] + x[i + 3 * length]);
    }
    sink = sum[0] + sum[sizeof(lanes) / sizeof(float) - 1];
}

/* In place, so that no line is read only to be overwritten: every byte moves twice. */
FULL_WIDTH static void update_all(void *memory, size_t begin, size_t end) {
    const size_t length = (end - begin) / 2;
    lanes *x = (lanes *)memory + begin;
    for (size_t i = 0; i < length; i++) {
        x[i] += 1;
        x[i + length] += 1;
    }
}

static double fastest_s(size_t count, void (*body)(void *, size_t, size_t), void *context) {
    double best_s = INFINITY;
    const double end_s = be_now_s() + SECONDS_EACH;
    for (int round = 0; round < 3 || be_now_s() < end_s; round++) {
        const double start_s = be_now_s();
        be_parallel_on(be_worker_cpus()->max_threads, count, body, context);
        best_s = fmin(best_s, be_now_s() - start_s);
    }
    return best_s;
}

be_status be_cpu_ceilings(FILE *facts) {
    fprintf(facts, "ceiling.cpu_fp32_flops_per_s=%.4g\n",
            peak_flops_per_s(multiply_add_floats, sizeof(float)));
    fprintf(facts, "ceiling.cpu_fp64_flops_per_s=%.4g\n",
            peak_flops_per_s(multiply_add_doubles, sizeof(double)));
    const size_t size_bytes =
        (size_t)fmin(2 * (double)be_cpu_beyond_cache_bytes(), be_available_bytes() / 2);
    void *memory = NULL;
    BE_TRY(be_host_device()->allocate(&memory, size_bytes));
    const size_t count = size_bytes / sizeof(lanes);
    const double update_s = fastest_s(count, update_all, memory);
    const double read_s = fastest_s(count, read_all, memory);
    be_host_device()->release(memory, size_bytes);
    fprintf(facts, "ceiling.cpu_bytes_per_s=%.4g\n",
            (double)size_bytes / fmin(read_s, update_s / 2));
    return BE_OK;
}
