/* Which variables are passed on, recorded or left out. */
#include "run/settings.h"

#include <string.h>
#include <unistd.h>

#include "model/catalog.h"

/* The first makes every launch wait. The others change cuBLAS's arithmetic behind its back. */
static const char *const IGNORED[] = {
    "CUDA_LAUNCH_BLOCKING", "NVIDIA_TF32_OVERRIDE", "CUBLAS_EMULATE_SINGLE_PRECISION",
    "CUBLAS_EMULATE_DOUBLE_PRECISION", "CUBLAS_EMULATION_STRATEGY"};

/* Returns the value that is then in force. */
static const char *by_default(const char *name, const char *value) {
    const char *users = getenv(name);
    setenv(name, value, 0);
    return users != NULL ? users : value;
}

bool be_set_defaults(void) {
    be_arena arena = {0};
    /* glibc raises these two whenever a larger block is freed, so a call that allocates would be
     * slow or quick by what ran before it. Here they stand where that ends in any program. */
    by_default("MALLOC_MMAP_THRESHOLD_", "33554432");
    by_default("MALLOC_TRIM_THRESHOLD_", "67108864");
    if (getenv("GOMP_STACKSIZE") == NULL && getenv("KMP_STACKSIZE") == NULL) {
        by_default("OMP_STACKSIZE", be_arena_format(&arena, "%zuK", be_stack_bytes() >> 10));
    }
    bool is_packed = false;
    if (getenv("GOMP_CPU_AFFINITY") == NULL) {
        be_cpus cpus;
        be_find_cpus(0, &cpus);
        const char *places = be_places_setting(&arena, &cpus, cpus.count) + strlen("OMP_PLACES=");
        const char *binding = by_default("OMP_PROC_BIND", "close");
        is_packed = strcmp(by_default("OMP_PLACES", places), places) == 0 &&
                    (be_same_name(binding, "close") || be_same_name(binding, "true"));
    }
    be_arena_free(&arena);
    return is_packed;
}

/* Code under a CPU's label sees no GPU, and a target region under a GPU's never falls back. */
be_words be_worker_settings(be_arena *arena, be_backend_id backend) {
    const be_words without = {(const char **)IGNORED, BE_COUNT(IGNORED)};
    const char *offload = getenv("OMP_TARGET_OFFLOAD");
    if (!be_backend_is_gpu(backend)) {
        return be_extended(arena, without,
                           BE_WORDS("CUDA_VISIBLE_DEVICES=", "OMP_TARGET_OFFLOAD=DISABLED"));
    }
    /* LLVM's helper threads would let a `nowait` region outlast the call, and so its time. */
    const be_words for_gpu =
        be_extended(arena, without, BE_WORDS("LIBOMP_USE_HIDDEN_HELPER_TASK=0"));
    return offload != NULL && be_same_name(offload, "disabled")
               ? for_gpu
               : be_extended(arena, for_gpu, BE_WORDS("OMP_TARGET_OFFLOAD=MANDATORY"));
}

static bool is_ignored(const char *setting) {
    for (size_t i = 0; i < BE_COUNT(IGNORED); i++) {
        if (be_starts_with(setting, IGNORED[i]) && setting[strlen(IGNORED[i])] == '=') {
            return true;
        }
    }
    return false;
}

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char *list_settings(be_arena *arena, be_words prefixes, bool ignored) {
    be_words found = {0};
    for (char **setting = environ; *setting != NULL; setting++) {
        bool wanted = false;
        for (size_t i = 0; i < prefixes.count; i++) {
            wanted |= be_starts_with(*setting, prefixes.items[i]);
        }
        if (wanted && is_ignored(*setting) == ignored &&
            strstr(*setting, "_NUM_THREADS=") == NULL) {
            BE_ADD_WORDS(arena, found, *setting);
        }
    }
    be_sort(found.items, found.count, sizeof *found.items, by_text);
    return be_join_words(arena, found, " ");
}

const char *be_settings_in_force(be_arena *arena, be_words prefixes) {
    return list_settings(arena, prefixes, false);
}

const char *be_settings_ignored(be_arena *arena) {
    return list_settings(arena, BE_WORDS(""), true);
}
