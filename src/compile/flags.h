/* How one program is compiled: which compiler each language gets, and with which flags. */
#ifndef BE_COMPILE_FLAGS_H
#define BE_COMPILE_FLAGS_H

#include "compile/compilation.h"
#include "model/own_code.h"

typedef struct {
    be_compilation job;
    const be_workload *workload;
    be_program *program;
    const be_backend_info *backend;
    const char *gpu_arch;   /* like sm_90 */
    bool info_only;         /* BE_WITH_CODE is 0, and nothing need link */
    bool relocatable;       /* device code calls across files, or launches kernels */
    bool needs_translation; /* nvcc does not know the card, so the driver must compile the PTX */
    be_language_id language;
    be_words commands[BE_LANGUAGE_COUNT]; /* the compiler and our flags; empty if not needed yet */
    be_compiler_family family;            /* of the compiler of `language` */
    bool lacks_compiler;
} be_recipe;

/* Sets the recipe's command for that language. BE_UNSUPPORTED for want of a compiler. */
be_status be_find_command(be_recipe *recipe, be_language_id language);

#endif
