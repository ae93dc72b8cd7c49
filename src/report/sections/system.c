/* The methods paragraph's sentences on the machine, and on how each variant was built. */
#include <stdlib.h>
#include <string.h>

#include "model/catalog.h"
#include "report/sections/methods.h"
#include "support/text.h"

static const char COMPILER[] = "compiler.";

const char *be_phrase(const be_report *report, const char *before, const char *key,
                      const char *after) {
    return be_enclose(report->arena, before, be_say_fact(report->arena, report->analysis, key),
                      after);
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

static bool is_id_of(const char *id, const be_record *record) {
    const size_t length = strlen(record->workload);
    return !record->own_workload && be_starts_with(id, record->workload) && id[length] == '/' &&
           strcmp(id + length + 1, record->variant) == 0;
}

/* BE_BACKEND_COUNT for a user's code. */
static be_backend_id built_in_backend(const be_measured *entry) {
    for (const be_builtin *variant = be_builtin_variants; variant->id != NULL; variant++) {
        if (is_id_of(variant->id, entry->record) &&
            !be_is_own_code(entry->machine, entry->record)) {
            return variant->descriptor->info.backend;
        }
    }
    return BE_BACKEND_COUNT;
}

/* Format 1 says nothing of how a user's code was built. */
static bool lacks_compiler(const be_measured *entry) {
    return built_in_backend(entry) == BE_BACKEND_COUNT &&
           !be_is_own_code(entry->machine, entry->record);
}

static bool is_offloaded_by_gcc(const be_measured *entry) {
    return built_in_backend(entry) == BE_BACKEND_OFFLOAD;
}

static bool is_offloaded_by_clang(const be_measured *entry) {
    return built_in_backend(entry) == BE_BACKEND_OFFLOAD_LLVM;
}

static const char *say_offload(const be_report *report, bool (*is_meant)(const be_measured *),
                               const char *key) {
    const char *compiler = be_phrase(report, " was compiled by ", key, ". ");
    return compiler[0] != '\0'
               ? be_say_variants(report, "The OpenMP offload code of ", is_meant, compiler)
               : "";
}

static const char *say_built_in_code(const be_report *report) {
    bool ran[BE_BACKEND_COUNT + 1] = {false};
    for (size_t i = 0; i < report->analysis->count; i++) {
        const be_measured *entry = &report->analysis->entries[i];
        ran[built_in_backend(entry)] |= be_has_value(entry->time);
    }
    const char *cpu = SENTENCE(be_phrase(report, "Built-in CPU code was compiled by ", "cc", ""),
                               be_phrase(report, "flags ", "cflags", ""),
                               be_phrase(report, "OpenMP ", "openmp", ""));
    const char *blas = SENTENCE(be_phrase(report, "Its BLAS library was ", "blas", ""),
                                be_phrase(report, "kernel ", "blas_kernel", ""));
    const char *fftw = SENTENCE(be_phrase(report, "Its FFT library was ", "fftw_version", ""),
                                be_phrase(report, "widest vectors ", "fftw_simd", ""));
    const char *cuda = SENTENCE(
        be_phrase(report, "Built-in CUDA code was compiled with ", "nvcc", ""),
        be_phrase(report, "flags ", "nvccflags", ""), be_phrase(report, "cuBLAS ", "cublas", ""),
        be_phrase(report, "cuFFT ", "cufft_version", ""),
        be_phrase(report, "cuSPARSE ", "cusparse_version", ""),
        be_phrase(report, "CUB ", "cub_version", ""));
    /* Older files have only `cc`, which built the offload code too. */
    const bool names_gcc = be_phrase(report, "", "offload_gcc", "")[0] != '\0';
    const char *gcc = say_offload(report, is_offloaded_by_gcc, names_gcc ? "offload_gcc" : "cc");
    const char *clang = say_offload(report, is_offloaded_by_clang, "offload_clang");
    const bool knows_cc = cpu[0] != '\0';
    return be_arena_format(report->arena, "%s%s%s%s%s%s",
                           ran[BE_BACKEND_OPENMP] || ran[BE_BACKEND_OPENBLAS] ? cpu : "",
                           ran[BE_BACKEND_OPENBLAS] && knows_cc ? blas : "",
                           ran[BE_BACKEND_OPENMP] && knows_cc ? fftw : "",
                           ran[BE_BACKEND_CUDA] ? cuda : "", gcc, clang);
}

/* A sentence for each variant that was built from a user's source. */
static const char *say_own_code(const be_report *report) {
    const be_facts *facts = &report->analysis->results->environment;
    be_sentences keys = {0};
    for (size_t i = 0; i < facts->count; i++) {
        if (be_starts_with(facts->items[i].key, COMPILER)) {
            BE_PUSH(keys, facts->items[i].key);
        }
    }
    const size_t unique = be_sort_unique(keys.items, keys.count);
    const char *all = "";
    for (size_t i = 0; i < keys.count && i < unique; i++) {
        const char *subject = be_arena_format(report->arena, "The variant %s was compiled by ",
                                              keys.items[i] + strlen(COMPILER));
        all = be_join(report->arena, all, "", be_phrase(report, subject, keys.items[i], ". "));
    }
    free(keys.items);
    return be_join(report->arena, all, "",
                   be_say_variants(report, "The compiler and flags of ", lacks_compiler,
                                   " were not recorded. "));
}

/* Unlike other facts, a setting that one shard lacks was not in force there. */
static const char *say_settings(const be_report *report, const char *before, const char *key) {
    const be_machines *machines = &report->analysis->machines;
    bool everywhere = true;
    for (size_t i = 0; i < machines->count; i++) {
        everywhere &= be_machine_text(&machines->items[i], key)[0] != '\0';
    }
    return be_phrase(report, before, key, everywhere ? ". " : " in some shards. ");
}

const char *be_say_system(const be_report *report) {
    const char *const sentences[] = {
        SENTENCE(be_phrase(report, "We measured with breakeven ", "version", ""),
                 be_phrase(report, "commit ", "commit", ""), be_phrase(report, "seed ", "seed", ""),
                 be_phrase(report, "", "date", "")),
        SENTENCE(be_phrase(report, "The CPU was ", "cpu", ""),
                 be_phrase(report, "threads available: ", "cpu_threads", ""),
                 be_phrase(report, "", "os", "")),
        SENTENCE(be_phrase(report, "The GPU was ", "gpu", ""),
                 be_phrase(report, "", "gpu_arch", ""), be_phrase(report, "driver ", "driver", ""),
                 be_phrase(report, "CUDA runtime ", "cuda_runtime", "")),
        say_built_in_code(report),
        say_own_code(report),
        say_settings(report, "The binding for OpenMP threads was ", "openmp_binding"),
        say_settings(report, "The allocator's settings were ", "allocator"),
        say_settings(report, "The environment set ", "openmp_settings"),
        say_settings(report, "For libraries, the environment set ", "library_settings"),
        say_settings(report, "For the GPU, the environment set ", "gpu_settings"),
    };
    const char *all = "";
    for (size_t i = 0; i < BE_COUNT(sentences); i++) {
        all = be_join(report->arena, all, "", sentences[i]);
    }
    return all;
}
