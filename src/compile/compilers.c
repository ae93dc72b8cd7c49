/* Finds compilers. gcc and clang each have a runtime for offload, and so a worker, of their own. */
#include "compile/compilers.h"

#include <string.h>

#include "support/build_info.h"
#include "support/installation.h"
#include "support/process.h"

be_compiler_family be_family_of(const char *version) {
    static const char *const marks[] = {[BE_GCC] = "Free Software Foundation",
                                        [BE_CLANG] = "clang version",
                                        [BE_NVC] = "NVIDIA Compilers and Tools"};
    be_compiler_family family = BE_COUNT(marks) - 1;
    while (family != BE_OTHER_COMPILER && strstr(version, marks[family]) == NULL) {
        family--;
    }
    return family;
}

static const char *find_nvcc(be_arena *arena) {
    const char *path = getenv("PATH");
    const char *home = getenv("CUDA_HOME");
    char *rest = be_arena_format(arena, "%s:%s/bin:/usr/local/cuda/bin", path != NULL ? path : "",
                                 home != NULL ? home : "/usr/local/cuda");
    for (const char *folder; (folder = strtok_r(rest, ":", &rest)) != NULL;) {
        const char *candidate = be_path_absolute(arena, be_path_join(arena, folder, "nvcc"));
        if (be_file_exists(candidate)) {
            return candidate;
        }
    }
    return be_file_exists(be_build.nvcc_path) ? be_build.nvcc_path : "nvcc";
}

/* It may be a path with spaces in it, or "ccache gcc". */
static be_words compiler_words(be_arena *arena, const char *folder, const char *compiler) {
    const be_words words = be_shell_words(arena, compiler);
    return words.count == 0 || be_file_exists(be_path_join(arena, folder, compiler))
               ? be_extended(arena, (be_words){0}, BE_WORDS(compiler))
               : words;
}

be_words be_default_compiler(be_arena *arena, be_language_id language) {
    const char *chosen = getenv(be_languages[language].variable);
    if (chosen == NULL || chosen[0] == '\0') {
        chosen = language == BE_CUDA ? find_nvcc(arena) : be_languages[language].compiler;
    }
    return compiler_words(arena, ".", chosen);
}

static bool means_our_clang(const char *named) {
    return named[0] == '\0' || strcmp(named, "clang") == 0 || strcmp(named, "clang++") == 0;
}

static const char *why_not_built(be_arena *arena, be_compiler_family family) {
    return be_why_not_built(arena, be_backends[be_backend_offloading(family)].name);
}

be_backend_id be_offload_backend(be_arena *arena, const be_own_code *own) {
    if (means_our_clang(own->compiler)) {
        const bool has_only_clang =
            be_build.clang_path[0] != '\0' && why_not_built(arena, BE_GCC)[0] != '\0';
        return be_backend_offloading(own->compiler[0] != '\0' || has_only_clang ? BE_CLANG
                                                                                : BE_GCC);
    }
    const char *version =
        be_version_of(arena, compiler_words(arena, own->folder, own->compiler), own->folder);
    /* If it does not run, compiling will say so. */
    return be_backend_offloading(version != NULL ? be_family_of(version) : BE_OTHER_COMPILER);
}

static be_status choose_clang(be_arena *arena, be_language_id language, const char *named,
                              be_words *compiler) {
    if (language != BE_C && language != BE_CXX) {
        return be_fail(BE_WRONG, "clang offloads only C and C++, not %s",
                       be_languages[language].name);
    }
    if (be_build.clang_path[0] == '\0') {
        return be_fail(BE_UNSUPPORTED, "built without OpenMP offload by clang: %s",
                       why_not_built(arena, BE_CLANG));
    }
    if (means_our_clang(named)) {
        *compiler = be_extended(arena, (be_words){0}, BE_WORDS(be_build.clang_path));
    }
    if (language == BE_CXX) {
        BE_ADD_WORDS(arena, *compiler, "--driver-mode=g++");
    }
    return BE_OK;
}

be_status be_choose_compiler(be_arena *arena, const be_program *program, be_language_id language,
                             const char *named, be_words *compiler) {
    const be_compiler_family offloader = be_backends[program->info->backend].offloader;
    if (named[0] != '\0') {
        *compiler = compiler_words(arena, program->own->folder, named);
    } else if (offloader == BE_GCC && language == BE_C && be_build.offload_gcc[0] != '\0') {
        *compiler = compiler_words(arena, ".", be_build.offload_gcc);
    } else {
        *compiler = be_default_compiler(arena, language);
    }
    return offloader == BE_CLANG ? choose_clang(arena, language, named, compiler) : BE_OK;
}
