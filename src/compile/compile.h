/* Compiles the user's files, with their own compilers and through a cache. */
#ifndef BE_COMPILE_COMPILE_H
#define BE_COMPILE_COMPILE_H

#include "model/plan.h"

/* Loads it as the plan's workload. BE_INVALID carries the compiler's messages. */
be_status be_compile_workload(be_plan *plan, be_user_file file);

/* Gives each program a status, and prints the compilers' errors to `messages`. `gpu_arch` is like
 * sm_90, or "" without a GPU: then only a variant's first program is compiled, to show its errors.
 */
void be_compile_programs(be_plan *plan, const char *gpu_arch, FILE *messages);

/* $CC, or cc; $NVCC, the nvcc in PATH, or the one in $CUDA_HOME or /usr/local/cuda. */
const char *be_c_compiler(void);
const char *be_cuda_compiler(be_arena *arena);

#endif
