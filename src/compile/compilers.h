/* Which compiler is meant, and what kind it is. */
#ifndef BE_COMPILE_COMPILERS_H
#define BE_COMPILE_COMPILERS_H

#include "model/language.h"
#include "model/own_code.h"

/* From what it answers to --version. */
be_compiler_family be_family_of(const char *version);

/* $CC or cc, and so on; for CUDA also the nvcc in $CUDA_HOME or /usr/local/cuda. */
be_words be_default_compiler(be_arena *arena, be_language_id language);

/* The back end that suits the compiler of a user's offload code. */
be_backend_id be_offload_backend(be_arena *arena, const be_own_code *own);

/* For the program's files in this language. `named` is the sweep's choice, or "". Unless that is a
 * particular one, offload code gets the compiler that built its worker, whose runtime it will have.
 * BE_UNSUPPORTED if the build has none. */
be_status be_choose_compiler(be_arena *arena, const be_program *program, be_language_id language,
                             const char *named, be_words *compiler);

#endif
