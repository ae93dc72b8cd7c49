/* A shared library is asked for its version through the variant that links it, so the answer is of
 * the very copy that the worker will load. */
#include "run/libraries.h"

#include <dlfcn.h>
#include <string.h>

#include "run/request.h"
#include "support/child.h"
#include "support/file.h"

enum { LOADING_S = 30 };

typedef struct {
    char path[PATH_MAX];
    char facts[512];
} inquiry;

const char *be_widest_simd(const char *text) {
    static const char *const widest_first[][2] = {{"avx512", "avx512f"},
                                                  {"avx2", "avx2"},
                                                  {"avx", "avx"},
                                                  {"sse2", "sse2"},
                                                  {"neon", "asimd"}};
    for (size_t i = 0; i < BE_COUNT(widest_first); i++) {
        if (be_find_word(text, widest_first[i][0]) != NULL ||
            be_find_word(text, widest_first[i][1]) != NULL) {
            return widest_first[i][0];
        }
    }
    return "none";
}

static void ask_nvidia(void *library, const char *name, FILE *facts) {
    char function[64];
    snprintf(function, sizeof function, "%sGetProperty", name);
    int (*get)(int part, int *value) = NULL;
    *(void **)&get = dlsym(library, function);
    int parts[3] = {0};
    if (get != NULL && get(0, &parts[0]) == 0 && get(1, &parts[1]) == 0 && get(2, &parts[2]) == 0) {
        fprintf(facts, "%s_version=%d.%d.%d\n", name, parts[0], parts[1], parts[2]);
    }
}

/* In a child, as loading runs the variant's constructors. */
static be_status ask_libraries(void *data) {
    inquiry *job = data;
    void *library = dlopen(job->path, RTLD_LAZY);
    if (library == NULL) {
        return BE_OK; /* its cases will say why */
    }
    FILE *facts = be_allocated(fmemopen(job->facts, sizeof job->facts, "w"));
    const char *fftw = dlsym(library, "fftwf_version");
    fftw = fftw != NULL ? fftw : dlsym(library, "fftw_version");
    if (fftw != NULL) {
        fprintf(facts, "fftw_version=%s\nfftw_simd=%s\n", fftw, be_widest_simd(fftw));
    }
    ask_nvidia(library, "cufft", facts);
    ask_nvidia(library, "cusparse", facts);
    fclose(facts);
    return BE_OK;
}

static const char *find_in(be_bytes file, const char *from, const char *text) {
    return memmem(from, file.size - (size_t)(from - file.bytes), text, strlen(text));
}

/* CUB is all headers, but its kernels' names have its version, as in cub::CUB_300001_SM_900. */
static const char *cub_fact(be_arena *arena, be_bytes file) {
    for (const char *at = file.bytes; (at = find_in(file, at, "CUB_")) != NULL;) {
        at += strlen("CUB_");
        char *end = NULL;
        const long number = strtol(at, &end, 10);
        if (end == at + strlen("300001") && *end == '_') {
            return be_arena_format(arena, "cub_version=%ld.%ld.%ld\n", number / 100000,
                                   number / 100 % 1000, number % 100);
        }
    }
    return "";
}

static const char *facts_of(be_arena *arena, const char *path) {
    be_bytes file = {0};
    if (be_file_map(path, SIZE_MAX - 1, &file) != BE_OK) {
        return "";
    }
    inquiry job = {0};
    snprintf(job.path, sizeof job.path, "%s", path);
    if (find_in(file, file.bytes, "libfftw3") != NULL ||
        find_in(file, file.bytes, "libcufft") != NULL ||
        find_in(file, file.bytes, "libcusparse") != NULL) {
        be_try_in_child(ask_libraries, &job, sizeof job, LOADING_S);
    }
    const char *facts = be_arena_format(arena, "%s%s", job.facts, cub_fact(arena, file));
    be_file_unmap(file);
    return facts;
}

/* Its code at the first size and setting for which it has any. */
static const char *facts_of_entry(be_arena *arena, const be_plan *plan, const be_entry *entry) {
    be_request request;
    be_reply refusal;
    for (const be_case *which = plan->cases.items; which < plan->cases.items + plan->cases.count;
         which++) {
        if (be_case_entry(plan, which) == entry &&
            be_make_request(plan, &plan->settings.items[which->setting],
                            &plan->sizes.items[which->size], &request, &refusal)) {
            return facts_of(arena, request.code.path);
        }
    }
    return "";
}

char *be_library_facts(be_arena *arena, const be_plan *plan,
                       const be_case_status backends[BE_BACKEND_COUNT]) {
    char *facts = be_arena_text(arena, "");
    for (size_t i = 0; i < plan->entries.count; i++) {
        const be_entry *entry = plan->entries.items[i];
        if (entry->command == NULL && backends[entry->info.backend] == BE_CASE_OK) {
            facts = be_arena_format(arena, "%s%s", facts, facts_of_entry(arena, plan, entry));
        }
    }
    return facts;
}
