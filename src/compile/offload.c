/* gcc and clang each have a runtime for offload, and so a worker, of their own. NVIDIA's compilers
 * link theirs into the user's library, so that code goes to the CUDA worker, which has no other. */
#include "compile/offload.h"

#include <string.h>

#include "compile/compile.h"
#include "support/build_info.h"
#include "support/installation.h"
#include "support/process.h"

static bool is_clang(const char *version) {
    return strstr(version, "clang version") != NULL;
}

static bool is_nvc(const char *version) {
    return strstr(version, "NVIDIA Compilers and Tools") != NULL;
}

static bool means_our_clang(const char *named) {
    return named[0] == '\0' || strcmp(named, "clang") == 0 || strcmp(named, "clang++") == 0;
}

static const char *why_not_built(be_arena *arena, be_backend_id backend) {
    return be_why_not_built(arena, be_backends[backend].name);
}

be_backend_id be_offload_backend(be_arena *arena, const be_own_code *own) {
    if (own->compiler[0] == '\0') {
        const bool has_only_clang = be_build.clang_path[0] != '\0' &&
                                    why_not_built(arena, be_backend_offloading(BE_GCC))[0] != '\0';
        return has_only_clang ? be_backend_offloading(BE_CLANG) : be_backend_offloading(BE_GCC);
    }
    if (means_our_clang(own->compiler)) {
        return be_backend_offloading(BE_CLANG);
    }
    const be_words ask = be_extended(arena, be_compiler_words(arena, own->folder, own->compiler),
                                     BE_WORDS("--version", NULL));
    be_finished answer;
    if (be_process_run(arena, ask.items, own->folder, &answer) != BE_OK) {
        return be_backend_offloading(BE_GCC); /* compiling will say what is missing */
    }
    if (is_nvc(answer.output.bytes)) {
        return be_backend_offloading(BE_NVC);
    }
    return is_clang(answer.output.bytes) ? be_backend_offloading(BE_CLANG)
                                         : be_backend_offloading(BE_GCC);
}

static be_status choose_clang(be_recipe *recipe, be_language_id language, const char *named,
                              be_words *compiler) {
    be_arena *arena = &recipe->job.arena;
    if (language != BE_C && language != BE_CXX) {
        return be_fail(BE_WRONG, "clang offloads only C and C++, not %s",
                       be_languages[language].name);
    }
    if (be_build.clang_path[0] == '\0') {
        recipe->lacks_compiler = true;
        return be_fail(BE_UNSUPPORTED, "built without OpenMP offload by clang: %s",
                       why_not_built(arena, be_backend_offloading(BE_CLANG)));
    }
    if (means_our_clang(named)) {
        *compiler = be_extended(arena, (be_words){0}, BE_WORDS(be_build.clang_path));
    }
    if (language == BE_CXX) {
        *compiler = be_extended(arena, *compiler, BE_WORDS("--driver-mode=g++"));
    }
    return BE_OK;
}

be_status be_offload_compiler(be_recipe *recipe, be_language_id language, const char *named,
                              be_words *compiler) {
    if (be_backends[recipe->program->info->backend].offloader == BE_CLANG) {
        return choose_clang(recipe, language, named, compiler);
    }
    if (language == BE_C && named[0] == '\0' && be_build.offload_gcc[0] != '\0') {
        *compiler = be_compiler_words(&recipe->job.arena, ".", be_build.offload_gcc);
    }
    return BE_OK;
}

static bool has_nvptx(be_compilation *job, be_words gcc) {
    const be_words ask = BE_WORDS("-print-prog-name=accel/nvptx-none/mkoffload");
    const char *tool = "";
    return be_run_tool(job, be_extended(&job->arena, gcc, ask), &tool) == BE_OK && tool[0] == '/';
}

be_status be_offload_flags(be_recipe *recipe, be_words compiler, const char *version,
                           be_words *flags) {
    const bool for_llvm = be_backends[recipe->program->info->backend].offloader == BE_CLANG;
    if (for_llvm && !is_clang(version)) {
        return be_fail(BE_WRONG, "its BE_VARIANT asks for clang, and %s is another compiler",
                       compiler.items[0]);
    }
    if (!for_llvm && !has_nvptx(&recipe->job, compiler)) {
        recipe->lacks_compiler = true;
        return be_fail(BE_UNSUPPORTED,
                       "%s cannot build for the GPU; `device: gpu` needs gcc with its offload "
                       "compiler (the package gcc-offload-nvptx), or clang (make offload-llvm), "
                       "and `compiler` names one",
                       compiler.items[0]);
    }
    *flags = be_shell_words(&recipe->job.arena,
                            for_llvm ? be_build.clang_flags : be_build.offload_flags);
    return BE_OK;
}

bool be_offloads_by_nvc(const be_recipe *recipe, const char *version) {
    return be_backends[recipe->program->info->backend].offloader == BE_NVC &&
           recipe->language != BE_CUDA && is_nvc(version);
}

/* No worker watches its regions. On device pointers, one that stays on the host crashes. */
be_status be_nvc_flags(be_recipe *recipe, be_words *flags) {
    be_arena *arena = &recipe->job.arena;
    if (recipe->program->info->host_operands) {
        return be_fail(BE_WRONG, "`operands: host` needs gcc or clang: with NVIDIA's compilers, "
                                 "a region that ran on the host would go unseen");
    }
    const char *card = be_arena_format(arena, "-gpu=cc%s", recipe->gpu_arch + strlen("sm_"));
    *flags = be_extended(arena, (be_words){0}, BE_WORDS("-O3", "-fPIC", "-mp=gpu", card));
    return BE_OK;
}

static const char *after_spaces(const char *text) {
    return text + strspn(text, " \t");
}

/* `if(parallel: ...)` and `if(simd: ...)` leave a region on the card. */
static bool has_if_for_target(const char *directive) {
    for (const char *at = directive; (at = be_find_word(at, "if")) != NULL; at++) {
        const char *open = after_spaces(at + strlen("if"));
        const char *word = after_spaces(open + (*open == '('));
        const size_t length = be_starts_with(word, "parallel") ? strlen("parallel")
                              : be_starts_with(word, "simd")   ? strlen("simd")
                                                               : 0;
        const char *rest = after_spaces(word + length);
        if (*open == '(' && (length == 0 || rest[0] != ':' || rest[1] == ':')) {
            return true;
        }
    }
    return false;
}

/* `target data`, `target enter data`, `target exit data` and `target update` run no code. */
static bool starts_region(const char *directive) {
    static const char *const moves[] = {"data", "enter", "exit", "update"};
    const char *target = be_find_word(directive, "target");
    bool starts = target != NULL;
    for (size_t i = 0; starts && i < BE_COUNT(moves); i++) {
        starts = !be_starts_with(after_spaces(target + strlen("target")), moves[i]);
    }
    return starts;
}

be_status be_check_regions(be_recipe *recipe, const be_part *part) {
    if (be_backends[recipe->program->info->backend].offloader != BE_CLANG) {
        return BE_OK;
    }
    char *rest = be_arena_text(&recipe->job.arena, part->whole_text);
    for (const char *line; (line = strtok_r(rest, "\n", &rest)) != NULL;) {
        if (be_starts_with(after_spaces(line), "#pragma omp") && starts_region(line) &&
            has_if_for_target(line)) {
            return be_fail(
                BE_WRONG,
                "%s has a target region with an `if` clause, which asks for the host when it is "
                "false, and clang gives no way to see that; take the clause out",
                part->name);
        }
    }
    return BE_OK;
}
