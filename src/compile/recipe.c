/* Compilers and their flags. */
#include "compile/recipe.h"

#include <string.h>

#include "compile/fortran.h"
#include "compile/offload.h"
#include "support/build_info.h"
#include "support/machine.h"

/* With a section for each function, the linker drops what the entry does not reach: an unused
 * `main`, say, and all that it would need. -g1 gives the linker's errors their lines. */
#define SECTIONS "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"

#ifdef __x86_64__
static const char NATIVE_FLAG[] = "-march=native", FEATURES_KEY[] = "flags";
#else
static const char NATIVE_FLAG[] = "-mcpu=native", FEATURES_KEY[] = "Features";
#endif

const char *be_real_macro(be_real_id real) {
    return real == BE_REAL_DOUBLE ? "#define BE_REAL_BYTES 8\n" : "#define BE_REAL_BYTES 4\n";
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

be_words be_compiler_words(be_arena *arena, const char *folder, const char *compiler) {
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
    return be_compiler_words(arena, ".", chosen);
}

static bool has_flag(be_words flags, const char *const *starts, size_t count) {
    for (size_t i = 0; i < flags.count * count; i++) {
        if (be_starts_with(flags.items[i / count], starts[i % count])) {
            return true;
        }
    }
    return false;
}

/* For a card that is newer than nvcc, it is the newest that nvcc knows, whose PTX the driver can
 * translate. */
static const char *nearest_arch(be_recipe *recipe, be_words nvcc) {
    be_arena *arena = &recipe->job.arena;
    const long card = strtol(recipe->gpu_arch + strlen("sm_"), NULL, 10);
    const char *known = "";
    be_run_tool(&recipe->job, be_extended(arena, nvcc, BE_WORDS("--list-gpu-arch")), &known);
    long nearest = 0;
    for (const char *at = known; (at = strchr(at, '_')) != NULL; at++) {
        const long arch = strtol(at + 1, NULL, 10);
        nearest = arch <= card && arch > nearest ? arch : nearest;
    }
    recipe->needs_translation = nearest > 0 && nearest < card;
    return recipe->needs_translation ? be_arena_format(arena, "sm_%ld", nearest) : recipe->gpu_arch;
}

static const char *arch_flag(be_recipe *recipe, be_words nvcc) {
    const be_variant_info *info = recipe->program->info;
    const long card = strtol(recipe->gpu_arch + strlen("sm_"), NULL, 10);
    if (info->arch != NULL && (!info->any_arch || strtol(info->arch, NULL, 10) == card)) {
        return be_arena_format(&recipe->job.arena, "-gencode=arch=compute_%s,code=sm_%s",
                               info->arch, info->arch);
    }
    return be_arena_format(&recipe->job.arena, "-arch=%s", nearest_arch(recipe, nvcc));
}

static be_words cuda_flags(be_recipe *recipe, be_words nvcc) {
    static const char *const arch_options[] = {"-arch", "--gpu-architecture", "-gencode",
                                               "--generate-code"};
    static const char *const std_options[] = {"-std", "--std"};
    static const char *const rdc_options[] = {"-rdc", "--relocatable-device-code"};
    be_arena *arena = &recipe->job.arena;
    const be_program *program = recipe->program;
    be_words flags = be_extended(arena, BE_WORDS("-O3", "-Xcompiler"),
                                 BE_WORDS(be_join_words(arena, BE_WORDS(SECTIONS, "-g1"), ",")));
    if (!has_flag(program->own->flags, arch_options, BE_COUNT(arch_options))) {
        flags = be_extended(arena, flags, BE_WORDS(arch_flag(recipe, nvcc)));
    }
    /* nvcc's own default follows g++, which up to version 10 means C++14: too old for Thrust. */
    if (!has_flag(program->own->flags, std_options, BE_COUNT(std_options))) {
        flags = be_extended(arena, flags, BE_WORDS("-std=c++17"));
    }
    if (strcmp(nvcc.items[0], be_build.nvcc_path) == 0) {
        flags = be_extended(arena, flags, be_shell_words(arena, be_build.cuda_paths));
    }
    if (has_flag(program->own->flags, rdc_options, BE_COUNT(rdc_options))) {
        recipe->relocatable = true;
    } else if (recipe->relocatable) {
        flags = be_extended(arena, flags, BE_WORDS("-rdc=true"));
    }
    return flags;
}

static bool is_gcc(const char *version) {
    return strstr(version, "Free Software Foundation") != NULL;
}

/* nvcc would give a C or C++ file the toolkit's headers, so we do too. */
static be_words toolkit_headers(be_recipe *recipe) {
    be_compilation *job = &recipe->job;
    const be_words nvcc = recipe->commands[BE_CUDA];
    be_run_tool(job,
                be_extended(&job->arena, nvcc, BE_WORDS("-dryrun", "-E", "-x", "cu", "/dev/null")),
                NULL);
    const char *line = be_line_with(&job->arena, job->messages, "#$ INCLUDES=");
    be_words flags = {0};
    for (const char *at = line != NULL ? line : ""; (at = strstr(at, "\"-I")) != NULL;) {
        at += strlen("\"-I");
        const char *folder = be_arena_copy(&job->arena, at, strcspn(at, "\""));
        flags = be_extended(&job->arena, flags, BE_WORDS("-isystem", folder));
    }
    return flags;
}

static be_status host_flags(be_recipe *recipe, be_language_id language, be_words compiler,
                            const char *version, be_words *flags) {
    be_arena *arena = &recipe->job.arena;
    *flags = be_extended(arena, (be_words){0}, BE_WORDS("-O3", SECTIONS));
    if (be_backends[recipe->program->info->backend].is_offload) {
        be_words offload = {0};
        BE_TRY(be_offload_flags(recipe, compiler, version, &offload));
        *flags = be_extended(arena, *flags, offload);
        return BE_OK;
    }
    *flags = be_extended(arena, *flags, BE_WORDS("-g1", NATIVE_FLAG, "-fopenmp"));
    if (language != BE_FORTRAN) { /* as for the built-in variants: it lets sqrt be vectorised */
        *flags = be_extended(arena, *flags, BE_WORDS("-fno-math-errno"));
    }
    *flags = is_gcc(version) ? be_extended(arena, *flags, BE_WORDS("-foffload=disable")) : *flags;
    if (recipe->language == BE_CUDA && language != BE_FORTRAN) {
        *flags = be_extended(arena, *flags, toolkit_headers(recipe));
    }
    if (be_backends[recipe->program->info->backend].needs_library_paths ||
        recipe->program->info->libs != NULL) {
        *flags = be_extended(arena, *flags, be_shell_words(arena, be_build.library_paths));
    }
    /* A cache on a cluster is shared by unlike processors. */
    be_add_to_key(&recipe->job, be_system_value(arena, "/proc/cpuinfo", FEATURES_KEY));
    return BE_OK;
}

/* What the results say of the compiler: nvcc has its version on a later line. */
static const char *describe_compiler(be_recipe *recipe, const char *version, be_words flags) {
    be_arena *arena = &recipe->job.arena;
    const char *line = be_line_with(arena, version, recipe->language == BE_CUDA ? "release" : ".");
    const char *text = line != NULL ? line : "";
    flags = be_extended(arena, flags, recipe->program->own->flags);
    for (size_t i = 0, shown = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        const bool is_plumbing = be_find_word("-fPIC -fvisibility=hidden -ffunction-sections "
                                              "-fdata-sections -g1 -Xcompiler",
                                              flag) ||
                                 be_starts_with(flag, "-fPIC,");
        if (!is_plumbing) {
            text = be_arena_format(arena, "%s%s%s", text, shown++ > 0 ? " " : ", flags ", flag);
        }
    }
    return text;
}

static be_status find_command(be_recipe *recipe, be_language_id language) {
    be_compilation *job = &recipe->job;
    const char *named = language == recipe->language ? recipe->program->own->compiler : "";
    be_words compiler = named[0] != '\0' ? be_compiler_words(&job->arena, job->folder, named)
                                         : be_default_compiler(&job->arena, language);
    if (be_backends[recipe->program->info->backend].is_offload) {
        BE_TRY(be_offload_compiler(recipe, language, named, &compiler));
    }
    const char *version = "";
    if (be_run_tool(job, be_extended(&job->arena, compiler, BE_WORDS("--version")), &version) !=
        BE_OK) {
        recipe->lacks_compiler = true;
        return be_fail(BE_UNSUPPORTED,
                       "cannot run the %s compiler %s: %s, or name one with "
                       "`compiler` or $%s",
                       be_languages[language].name, compiler.items[0],
                       named[0] != '\0' ? "install it" : be_languages[language].remedy,
                       be_languages[language].variable);
    }
    /* No other one describes a procedure's parameters, which the wrapper is made from. */
    if (language == BE_FORTRAN && !is_gcc(version)) {
        return be_fail(BE_WRONG,
                       "%s is not supported: Fortran sources need gfortran, which `compiler` or "
                       "$FC can name. Code from another compiler can be listed as a library",
                       compiler.items[0]);
    }
    be_add_to_key(job, version);
    be_words flags = {0};
    if (language == BE_CUDA) {
        flags = cuda_flags(recipe, compiler);
    } else if (be_offloads_by_nvc(recipe, version)) {
        BE_TRY(be_nvc_flags(recipe, &flags));
    } else {
        BE_TRY(host_flags(recipe, language, compiler, version, &flags));
    }
    if (language == recipe->language) {
        recipe->is_gcc = is_gcc(version);
        recipe->program->compiler = describe_compiler(recipe, version, flags);
    }
    recipe->commands[language] = be_extended(&job->arena, compiler, flags);
    return BE_OK;
}

/* One compiler's flags mean nothing to another, but for include paths and macros. */
static be_words users_flags(be_recipe *recipe, be_language_id language) {
    const be_words all = recipe->program->own->flags;
    if (language == recipe->language) {
        return all;
    }
    be_words common = {be_arena_allocate(&recipe->job.arena, all.count, sizeof(char *)), 0};
    for (size_t i = 0; i < all.count; i++) {
        if (be_starts_with(all.items[i], "-I") || be_starts_with(all.items[i], "-D")) {
            common.items[common.count++] = all.items[i];
            if (all.items[i][2] == '\0' && i + 1 < all.count) {
                common.items[common.count++] = all.items[++i];
            }
        }
    }
    return common;
}

/* The last places to look: a copy of a built-in variant's file finds its headers there. */
static be_words builtin_headers(be_recipe *recipe) {
    static const char *const folders[] = {"kernels", "baselines"};
    be_compilation *job = &recipe->job;
    be_words flags = {0};
    for (size_t i = 0; i < BE_COUNT(folders) && be_is_identifier(recipe->workload->name); i++) {
        const char *link = be_link_installed(job, folders[i],
                                             be_arena_format(&job->arena, "share/breakeven/%s/%s",
                                                             folders[i], recipe->workload->name));
        flags = be_extended(&job->arena, flags, BE_WORDS("-I", link));
    }
    return flags;
}

be_status be_command_for(be_recipe *recipe, const be_part *part, be_words *command) {
    be_arena *arena = &recipe->job.arena;
    if (recipe->commands[part->language].count == 0) {
        BE_TRY(find_command(recipe, part->language));
    }
    const char *ours = be_link_installed(&recipe->job, "be_include", "include");
    *command = be_extended(arena, recipe->commands[part->language],
                           BE_WORDS("-I", part->folder, "-I", ours));
    *command = be_extended(arena, *command, users_flags(recipe, part->language));
    *command = part->language == BE_FORTRAN ? be_fortran_command(&recipe->job, *command)
                                            : be_extended(arena, *command, builtin_headers(recipe));
    return BE_OK;
}

be_words be_link_command(be_recipe *recipe) {
    return be_extended(&recipe->job.arena, recipe->commands[recipe->language], BE_WORDS("-shared"));
}

static const char *macros_for(be_recipe *recipe, const be_part *part, size_t number) {
    be_arena *arena = &recipe->job.arena;
    const be_program *program = recipe->program;
    const char *lines = be_real_macro(program->real);
    if (part->language != BE_FORTRAN) {
        /* Each file may have a `main` of its own. */
        lines = be_arena_format(
            arena, "%stypedef %s be_real;\n#define BE_WITH_CODE %d\n#define main be_main%zu\n",
            lines, be_real_names[program->real], !recipe->info_only, number);
    }
    for (size_t i = 0; i < program->defines.count; i++) {
        lines = be_arena_format(arena, "%s#define %s %s\n", lines, program->defines.items[i].name,
                                program->defines.items[i].value);
    }
    return be_arena_format(arena, "%s%s", lines, program->constants);
}

static be_status check_macros_held(be_compilation *job, const be_part *part, be_defines macros) {
    for (size_t i = 0; i < macros.count; i++) {
        const char *name = macros.items[i].name;
        /* As gcc and clang put it. */
        if (strstr(job->messages, be_arena_format(&job->arena, "\"%s\" redefined", name)) ||
            strstr(job->messages, be_arena_format(&job->arena, "'%s' redefined", name)) ||
            strstr(job->messages, be_arena_format(&job->arena, "'%s' macro redefined", name))) {
            return be_fail(BE_WRONG,
                           "%s defines %s itself, so the sweep's value would not be the one that "
                           "runs; put `#ifndef %s` and `#endif` around that line",
                           part->name, name, name);
        }
    }
    return BE_OK;
}

be_status be_recipe_open(be_recipe *recipe) {
    be_compilation *job = &recipe->job;
    const be_own_code *own = recipe->program->own;
    recipe->language = be_main_language(own->files);
    BE_TRY(be_compilation_open(job, own->folder, own->files));
    BE_TRY(find_command(recipe, recipe->language));
    for (size_t i = 0; i < job->parts.count; i++) {
        be_part *part = job->parts.items[i];
        be_words command = {0};
        if (part->language != BE_BINARY) {
            part->before = macros_for(recipe, part, i);
            BE_TRY(be_command_for(recipe, part, &command));
            BE_TRY(part->language == BE_FORTRAN ? be_preprocess_fortran(recipe, part, command)
                                                : be_preprocess(job, part, command, NULL));
            BE_TRY(check_macros_held(job, part, recipe->program->defines));
            BE_TRY(check_macros_held(job, part, own->constants));
            BE_TRY(be_check_regions(recipe, part));
        }
    }
    return BE_OK;
}
