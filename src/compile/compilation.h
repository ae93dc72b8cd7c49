/* One user's file on its way through a compiler.
 *
 * The compiler never sees the user's paths: nvcc hands its arguments to a shell. It gets a scratch
 * folder with a copy of the file, a link to the file's folder for its headers, and a wrapper that
 * includes the copy. Messages get the real names back. */
#ifndef BE_COMPILE_COMPILATION_H
#define BE_COMPILE_COMPILATION_H

#include "model/plan.h"
#include "support/process.h"

typedef struct {
    be_arena arena;
    be_user_file file;
    BE_LIST(const char *) command; /* the compiler and our flags */
    be_words flags;                /* the user's, which come last */
    const char *scratch, *wrapper;
    /* Of the preprocessed text, the command and the compiler's version: all that the result
     * depends on. */
    uint64_t key;
    be_sources sources;   /* the file and the user's headers */
    const char *messages; /* of the last step */
} be_compilation;

/* Wraps the file between two pieces of text, and preprocesses it. This and be_compilation_step give
 * BE_INVALID, with `messages`, if the compiler refuses. */
be_status be_compilation_open(be_compilation *job, const char *before, const char *after);
void be_compilation_close(be_compilation *job);

/* Compiles `input` in the given mode, and leaves the result in the cache with this ending, unless
 * it is there already. */
be_status be_compilation_step(be_compilation *job, const char *mode, const char *input,
                              const char *ending, const char **result);

/* `#define` lines for a program. */
const char *be_define_lines(be_arena *arena, const be_program *program);
/* After opening: fails if the file has overridden one of them. */
be_status be_check_defines_held(be_compilation *job, const be_program *program);

/* c_code.c and kernel.c: these fill in the program's path, and a kernel's symbol and parameters. */
be_status be_build_c_workload(be_compilation *job, const char **library);
be_status be_build_c_variant(be_compilation *job, const be_workload *workload, be_program *program);
be_status be_build_kernel(be_compilation *job, const be_workload *workload, const char *gpu_arch,
                          be_program *program);

/* signature.c: finds the entry among the kernels in `ptx`, and refuses it if the arguments do not
 * fit its parameters. */
be_status be_find_kernel(be_arena *arena, const char *ptx, const be_workload *workload,
                         be_program *program);

#endif
