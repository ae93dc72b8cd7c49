/* A methods paragraph for a paper, made only of what the file holds. */
#include <string.h>

#include "report/sections/sections.h"

/* `before`, the fact and `after`; or "" if the file lacks it. */
static const char *phrase(const be_report *report, const char *before, const char *key,
                          const char *after) {
    const char *value = be_say_fact(report->arena, report->analysis, key);
    return value[0] != '\0' ? be_arena_format(report->arena, "%s%s%s", before, value, after) : "";
}

/* `subject` and the details that exist, as a sentence; "" without a subject. */
static const char *sentence(be_arena *arena, const char *subject, const char *const *details,
                            size_t count) {
    const char *all = "";
    for (size_t i = 0; i < count; i++) {
        all = be_join(arena, all, ", ", details[i]);
    }
    if (subject[0] == '\0') {
        return "";
    }
    return all[0] != '\0' ? be_arena_format(arena, "%s (%s). ", subject, all)
                          : be_arena_format(arena, "%s. ", subject);
}

#define SENTENCE(subject, ...)                                                                     \
    sentence(report->arena, subject, (const char *const[]){__VA_ARGS__},                           \
             sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))

static const char *say_system(const be_report *report) {
    const bool had_gpu = phrase(report, "", "gpu", "")[0] != '\0';
    const char *const sentences[] = {
        SENTENCE(phrase(report, "We measured with breakeven ", "version", ""),
                 phrase(report, "commit ", "commit", ""), phrase(report, "seed ", "seed", ""),
                 phrase(report, "", "date", "")),
        SENTENCE(phrase(report, "The CPU was ", "cpu", ""),
                 phrase(report, "", "cpu_threads", " threads"), phrase(report, "", "os", "")),
        SENTENCE(phrase(report, "CPU code was compiled by ", "cc", ""),
                 phrase(report, "flags ", "cflags", ""), phrase(report, "OpenMP ", "openmp", ""),
                 phrase(report, "thread binding: ", "openmp_binding", "")),
        SENTENCE(phrase(report, "The BLAS library was ", "blas", ""),
                 phrase(report, "kernel ", "blas_kernel", ""),
                 phrase(report, "", "blas_threads", " threads")),
        SENTENCE(phrase(report, "The GPU was ", "gpu", ""), phrase(report, "", "gpu_arch", ""),
                 phrase(report, "driver ", "driver", ""),
                 phrase(report, "CUDA runtime ", "cuda_runtime", ""),
                 phrase(report, "cuBLAS ", "cublas", "")),
        SENTENCE(had_gpu ? phrase(report, "GPU code was compiled with ", "nvcc", "") : "",
                 phrase(report, "flags ", "nvccflags", "")),
    };
    const char *all = "";
    for (size_t i = 0; i < BE_COUNT(sentences); i++) {
        all = be_join(report->arena, all, "", sentences[i]);
    }
    return all;
}

static const char *say_cache(const be_analysis *analysis) {
    bool warm = false;
    bool cold = false;
    for (size_t i = 0; i < analysis->scope_count; i++) {
        *(strcmp(analysis->scopes[i].cache, "cold") == 0 ? &cold : &warm) = true;
    }
    return warm && cold ? "both warm and cold caches" : cold ? "a cold cache" : "a warm cache";
}

static const char *say_gpu_timing(const be_analysis *analysis) {
    const char *words = "";
    for (size_t i = 0; i < analysis->count; i++) {
        const be_measured *entry = &analysis->entries[i];
        if (be_has_value(entry->total)) {
            return " Kernel times leave out transfers and launch latency; times with transfers "
                   "are wall time for copying in, one call and copying out.";
        }
        if (be_has_value(entry->time) && be_on_gpu(entry->record)) {
            words = " GPU times leave out transfers and launch latency.";
        }
    }
    return words;
}

void be_add_methods(const be_report *report) {
    const be_analysis *analysis = report->analysis;
    const be_results *results = analysis->results;
    BE_SAY(report, BE_BLOCK_PARAGRAPH,
           "%sInputs were seeded random values, and each timed case was checked against a CPU "
           "reference before and after timing. Each case ran in %s%s with %s, and was sampled "
           "until its median was known to %g%% or its time was up. %s%s Speedups are over %s at "
           "the same size. Where parameters were swept, a variant stands for its fastest set at "
           "each size.",
           say_system(report), results->partial ? "up to " : "",
           be_say_plural(report->arena, results->trials, "trial"), say_cache(analysis),
           100 * results->precision,
           results->trials > 1
               ? "Trials were separate processes, in shuffled order. A time is the median of the "
                 "trial medians; its 95% interval is Student's t on their logarithms, and no "
                 "narrower than the order statistics within the trials allow."
               : "A time is the median of the samples; its 95% interval comes from their order "
                 "statistics, and leaves out the variation between processes.",
           say_gpu_timing(analysis), be_say_baseline(report->arena, analysis));
}
