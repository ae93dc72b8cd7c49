/* The list of conditions, and how their values are compared. */
#include "model/conditions.h"

#include <string.h>

static const char COMPILER[] = "compiler.";

/* The host's name is not among them: a requeued job may come back on a like node. A cause stands
 * before what follows from it. */
static const be_condition fixed[] = {
    {"sweep_hash", "the sweep file", BE_CONDITION_INPUT, true, "sweeps"},
    {"sources_hash", "a linked library or a source file", BE_CONDITION_INPUT, true,
     "versions of the sweep's source files or linked libraries"},
    {"data_hash", "an input file", BE_CONDITION_INPUT, true, "versions of the sweep's input files"},
    {"scalars", "the scalars", BE_CONDITION_INPUT, false, "values of the scalars"},
    {"build", "the build", BE_CONDITION_INPUT, true, "builds of breakeven"},
    {"shard", "the shard", BE_CONDITION_SHARD, false, NULL},
    {"cpu", "the machine's CPU", BE_CONDITION_HARDWARE, false, NULL},
    {"cpu_model", "the CPU's model number", BE_CONDITION_OPTIONAL, false, NULL},
    {"cpu_threads", "the machine's thread count", BE_CONDITION_HARDWARE, false, NULL},
    {"gpu", "the machine's GPU", BE_CONDITION_HARDWARE, false, NULL},
    {"machine", "the machine's name", BE_CONDITION_SETTING, false, NULL},
    {"openmp_settings", "the OpenMP settings", BE_CONDITION_SETTING, false, NULL},
    {"library_settings", "the libraries' settings", BE_CONDITION_SETTING, false, NULL},
    {"gpu_settings", "the GPU's settings", BE_CONDITION_SETTING, false, NULL},
    {"allocator", "the allocator's settings", BE_CONDITION_OPTIONAL, false, NULL},
    {"blas", "OpenBLAS", BE_CONDITION_OPTIONAL, false, NULL},
    {"blas_kernel", "OpenBLAS's kernel", BE_CONDITION_OPTIONAL, false, NULL},
    {"mkl", "MKL", BE_CONDITION_OPTIONAL, false, NULL},
    {"mkl_kernel", "MKL's kernel", BE_CONDITION_OPTIONAL, false, NULL},
    {"driver", "the driver", BE_CONDITION_OPTIONAL, false, NULL},
    {"cuda_runtime", "the CUDA runtime", BE_CONDITION_OPTIONAL, false, NULL},
    {"cublas", "cuBLAS", BE_CONDITION_OPTIONAL, false, NULL},
    {"fftw_version", "FFTW", BE_CONDITION_OPTIONAL, false, NULL},
    {"cufft_version", "cuFFT", BE_CONDITION_OPTIONAL, false, NULL},
    {"cusparse_version", "cuSPARSE", BE_CONDITION_OPTIONAL, false, NULL},
    {"cub_version", "CUB", BE_CONDITION_OPTIONAL, false, NULL},
};
static const be_condition compiled = {"compiled_hash", "the compiled form of the sources",
                                      BE_CONDITION_COMPILED, true, NULL};

static bool is_listed(const be_conditions *conditions, const char *key) {
    for (size_t i = 0; i < conditions->count; i++) {
        if (strcmp(conditions->items[i].key, key) == 0) {
            return true;
        }
    }
    return false;
}

be_conditions be_conditions_of(be_arena *arena, const be_facts *facts) {
    be_conditions conditions = {
        be_arena_allocate(arena, BE_COUNT(fixed) + facts->count + 1, sizeof *fixed),
        BE_COUNT(fixed)};
    memcpy(conditions.items, fixed, sizeof fixed);
    for (size_t i = 0; i < facts->count; i++) {
        const char *key = facts->items[i].key;
        if (be_starts_with(key, COMPILER) && !is_listed(&conditions, key)) {
            const char *name =
                be_arena_format(arena, "the compiler or flags of %s", key + strlen(COMPILER));
            conditions.items[conditions.count++] =
                (be_condition){key, name, BE_CONDITION_OPTIONAL, false, NULL};
        }
    }
    conditions.items[conditions.count++] = compiled;
    return conditions;
}

/* Slurm gives each job the number of its own card, and `gpu` says what that card was. */
static const char *without_choice_of_card(be_arena *arena, const char *settings) {
    const be_words words = be_split_words(arena, settings);
    const char *kept = "";
    for (size_t i = 0; i < words.count; i++) {
        if (!be_starts_with(words.items[i], "CUDA_VISIBLE_DEVICES=")) {
            kept = be_arena_format(arena, "%s %s", kept, words.items[i]);
        }
    }
    return kept;
}

bool be_condition_differs(const be_condition *condition, const char *a, const char *b) {
    if (strcmp(a, b) == 0) {
        return false;
    }
    if (condition->kind == BE_CONDITION_OPTIONAL) {
        return a[0] != '\0' && b[0] != '\0';
    }
    be_arena arena = {0};
    const bool differs =
        condition->kind != BE_CONDITION_SETTING ||
        strcmp(without_choice_of_card(&arena, a), without_choice_of_card(&arena, b)) != 0;
    be_arena_free(&arena);
    return differs;
}
