/* A user's C file as a shared library: a workload, or a variant behind a fixed entry point. */
#include <string.h>

#include "compile/compilation.h"
#include "compile/compile.h"
#include "support/hash.h"
#include "support/machine.h"

const char *be_c_compiler(void) {
    const char *chosen = getenv("CC");
    return chosen != NULL && chosen[0] != '\0' ? chosen : "cc";
}

static void start_command(be_compilation *job) {
    char *rest = be_arena_text(&job->arena, be_c_compiler()); /* it may be "ccache gcc" */
    for (const char *word; (word = strtok_r(rest, " ", &rest)) != NULL;) {
        BE_PUSH(job->command, word);
    }
    BE_PUSH(job->command, "-O3");
    BE_PUSH(job->command, "-fPIC");
}

be_status be_build_c_workload(be_compilation *job, const char **library) {
    start_command(job);
    BE_PUSH(job->command, "-Wl,-Bsymbolic"); /* its functions may share names with libc's */
    BE_PUSH(job->command, "-Werror=implicit-function-declaration");
    BE_PUSH(job->command, "-Werror=incompatible-pointer-types");
    BE_TRY(be_compilation_open(job, "", ""));
    return be_compilation_step(job, "-shared", job->wrapper, ".so", library);
}

/* The compiler converts the dimensions to the types that the function takes, and is made to refuse
 * arguments that do not fit. */
static const char *entry_point(be_arena *arena, const be_workload *workload,
                               const be_own_code *own) {
    const char *text = "\n#include <stddef.h>\n"
                       "#pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n"
                       "#pragma GCC diagnostic error \"-Wint-conversion\"\n"
                       "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n"
                       "__attribute__((visibility(\"default\")))\n"
                       "void be_entry(void *const *be_operands, const size_t *be_dims) {\n";
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        const be_operand *operand = &workload->operands[i];
        text = be_arena_format(arena, "%s#undef %s\n%s *%s = be_operands[%zu];\n", text,
                               operand->name, be_type_name(operand->type), operand->name, i);
    }
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        text = be_arena_format(arena, "%s#undef %s\nconst size_t %s = be_dims[%zu];\n", text,
                               workload->dims[i], workload->dims[i], i);
    }
    text = be_arena_format(arena, "%s%s(", text, own->entry);
    for (size_t i = 0; i < own->args.count; i++) {
        text = be_arena_format(arena, "%s%s%s", text, i > 0 ? ", " : "", own->args.items[i]);
    }
    return be_arena_format(arena, "%s);\n}\n", text);
}

be_status be_build_c_variant(be_compilation *job, const be_workload *workload,
                             be_program *program) {
    start_command(job);
    BE_PUSH(job->command, "-march=native");
    BE_PUSH(job->command, "-fopenmp");
    BE_PUSH(job->command, "-fvisibility=hidden");
    BE_PUSH(job->command, "-Wl,--no-undefined");
    /* A cache on a cluster is shared by unlike processors. */
    job->key = be_hash_text(0, be_system_value(&job->arena, "/proc/cpuinfo", "flags"));
    BE_TRY(be_compilation_open(job, be_define_lines(&job->arena, program),
                               entry_point(&job->arena, workload, program->entry->own)));
    BE_TRY(be_check_defines_held(job, program));
    return be_compilation_step(job, "-shared", job->wrapper, ".so", &program->path);
}
