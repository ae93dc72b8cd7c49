/* A user's .cu file as a cubin. Its host code, `main` included, is compiled by nobody. The way
 * leads through PTX, which lists the kernels and their parameters as text. */
#include <string.h>

#include "compile/compilation.h"
#include "compile/compile.h"
#include "support/text.h"

enum { MAX_PTX_BYTES = 1 << 28 };

const char *be_cuda_compiler(be_arena *arena) {
    const char *chosen = getenv("NVCC");
    if (chosen != NULL && chosen[0] != '\0') {
        return chosen;
    }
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
    return "nvcc";
}

static bool chooses_arch(be_words flags) {
    static const char *const options[] = {"-arch", "--gpu-architecture", "-gencode",
                                          "--generate-code"};
    for (size_t i = 0; i < flags.count * BE_COUNT(options); i++) {
        if (be_starts_with(flags.items[i / BE_COUNT(options)], options[i % BE_COUNT(options)])) {
            return true;
        }
    }
    return false;
}

be_status be_build_kernel(be_compilation *job, const be_workload *workload, const char *gpu_arch,
                          be_program *program) {
    be_arena *arena = &job->arena;
    const char *entry = program->entry->own->entry;
    BE_PUSH(job->command, be_cuda_compiler(arena));
    if (!chooses_arch(job->flags)) {
        BE_PUSH(job->command, be_arena_format(arena, "-arch=%s", gpu_arch));
    }
    /* Taking a template's address makes the instance, and writes its symbol into the PTX. */
    const char *after =
        strchr(entry, '<') == NULL
            ? ""
            : be_arena_format(arena, "\n__device__ void *be_entry = (void *)&%s;\n", entry);
    BE_TRY(be_compilation_open(job, be_define_lines(arena, program), after));
    BE_TRY(be_check_defines_held(job, program));
    const char *ptx_path = NULL;
    be_bytes ptx = {0};
    BE_TRY(be_compilation_step(job, "-ptx", job->wrapper, ".ptx", &ptx_path));
    BE_TRY(be_file_read(arena, ptx_path, MAX_PTX_BYTES, &ptx));
    BE_TRY(be_find_kernel(arena, ptx.bytes, workload, program));
    return be_compilation_step(job, "-cubin", ptx_path, ".cubin", &program->path);
}
