/* With no PTX to read, a kernel's name comes from the text, and its parameters from a symbol. */
#include "compile/simulated.h"

#include <string.h>

#include "compile/copies.h"
#include "compile/functions.h"
#include "compile/library.h"
#include "compile/signature.h"

be_words be_simulator_headers(be_compilation *job) {
    return be_extended(&job->arena, (be_words){0},
                       BE_WORDS("-I", be_link_installed(job, BE_COPIES_CUDA,
                                                        "libexec/breakeven/simulator/include")));
}

be_words be_simulator_flags(be_recipe *recipe) {
    be_compilation *job = &recipe->job;
    be_words flags = be_simulator_headers(job);
    BE_ADD_WORDS(&job->arena, flags, "-fsanitize=thread,alignment", "-fno-threadsafe-statics",
                 "-fno-strict-aliasing", "-Wno-attributes", "-Wno-narrowing");
    /* A short copy would become instructions that the simulator does not see. */
    BE_ADD_WORDS(&job->arena, flags, "-fno-builtin-memcpy", "-fno-builtin-memmove",
                 "-fno-builtin-memset", "-U_FORTIFY_SOURCE");
    /* Before gcc 11 and clang 12 the simulator is not told of volatile memory, and finds less.
     */
    const be_words tells = recipe->family == BE_CLANG
                               ? BE_WORDS("-mllvm", "-tsan-distinguish-volatile", "-mllvm",
                                          "-tsan-instrument-read-before-write")
                               : BE_WORDS("--param", "tsan-distinguish-volatile=1");
    const be_words trial = be_extended(&job->arena, recipe->commands[BE_CUDA], tells);
    const bool knows = be_run_tool(job,
                                   be_extended(&job->arena, trial,
                                               BE_WORDS("-fsyntax-only", "-x", "c++", "/dev/null")),
                                   NULL) == BE_OK;
    return knows ? be_extended(&job->arena, flags, tells) : flags;
}

static be_status list_symbols(be_compilation *job, const char *compiled, const char **symbols) {
    return be_run_tool(job, BE_WORDS("nm", "-C", compiled), symbols);
}

static be_status compile_for_symbols(be_compilation *job, const be_part *part,
                                     const char **symbols) {
    const char *object = be_in_scratch(job, "symbols.o");
    BE_TRY(be_run_on_part(job, part, BE_WORDS("-O0", "-c", "-o", object), NULL));
    return list_symbols(job, object, symbols);
}

/* The one instance of a template that its file makes, from a line like `0 W void tiled<16>(int)`.
 */
static be_status choose_instance(be_recipe *recipe, const be_part *part, const be_routine *kernel,
                                 const char **name) {
    be_arena *arena = &recipe->job.arena;
    const char *start = be_arena_format(arena, " void %s<", kernel->full_name);
    const char *symbols = "";
    const char *all = "";
    size_t count = 0;
    BE_TRY(compile_for_symbols(&recipe->job, part, &symbols));
    symbols = be_replaced(arena, symbols, "(anonymous namespace)::", "");
    for (const char *at = symbols; (at = strstr(at, start)) != NULL; at++) {
        const char *line = be_line_with(arena, at + strlen(" void "), "");
        if (at[-2] == ' ' && strstr(line, ">(") != NULL) {
            *name = be_arena_copy(arena, line, (size_t)(strstr(line, ">(") + 1 - line));
            all = be_arena_format(arena, "%s; %s", all, *name);
            count++;
        }
    }
    return count == 1 ? BE_OK : be_refuse_entry(part->name, all);
}

static be_status choose_kernel(be_recipe *recipe, const be_part *part, const char **name) {
    be_arena *arena = &recipe->job.arena;
    const char *entry = recipe->program->own->entry;
    const be_routines functions = be_list_functions(&recipe->job);
    const be_routine *chosen = NULL;
    const char *all = "";
    size_t matches = 0;
    for (size_t i = 0; i < functions.count; i++) {
        const be_routine *kernel = &functions.items[i];
        if (kernel->is_kernel && kernel->body != NULL && kernel->part == part) {
            all = be_arena_format(arena, "%s; %s", all, kernel->full_name);
            if (be_names_kernel(arena, entry, kernel->full_name)) {
                chosen = kernel;
                matches++;
            }
        }
    }
    /* A template may have specialisations beside it. */
    if (chosen == NULL || (matches > 1 && strchr(entry, '<') == NULL)) {
        return be_refuse_entry(part->name, all);
    }
    if (chosen->is_template && strchr(entry, '<') == NULL) {
        return choose_instance(recipe, part, chosen, name);
    }
    *name = be_arena_format(arena, "%s%s", chosen->full_name, strchrnul(entry, '<'));
    return BE_OK;
}

be_status be_build_simulated_kernel(be_recipe *recipe, be_part *part) {
    be_compilation *job = &recipe->job;
    const be_own_code *own = recipe->program->own;
    const char *name = "";
    const char *symbols = "";
    BE_TRY(choose_kernel(recipe, part, &name));
    part->after = be_arena_format(&job->arena,
                                  "extern \"C\" __attribute__((visibility(\"default\"))) void "
                                  "be_this_kernel(be_sim_shape be_shape, void **be_a) {\n"
                                  "    simulator::start(&%s, be_shape, be_a);\n}\n",
                                  name);
    be_add_to_key(job, part->after);
    /* The calls of these are written for the kernel's parameters. */
    if (own->setup[0] != '\0' || own->reset[0] != '\0' || own->teardown[0] != '\0') {
        BE_TRY(compile_for_symbols(job, part, &symbols));
        BE_TRY(be_fit_simulated_kernel(recipe, name, symbols));
    }
    BE_TRY(be_build_library(recipe, part));
    BE_TRY(list_symbols(job, recipe->program->path, &symbols));
    return be_fit_simulated_kernel(recipe, name, symbols);
}

const char *be_why_unsimulated(be_compilation *job, const char *error) {
    const bool lacks_file =
        strstr(error, "No such file") != NULL || strstr(error, "file not found") != NULL;
    return be_arena_format(
        &job->arena, "%s. %s NVIDIA's libraries, half precision, tensor cores and textures", error,
        lacks_file
            ? "If the file is yours, give its folder with --flags -IFOLDER. The simulator lacks"
            : "That is a slip in the code, or needs what the simulator lacks, such as");
}
