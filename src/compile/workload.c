/* A user's workload as a shared library. */
#include <dlfcn.h>

#include "compile/compile.h"
#include "compile/compilers.h"
#include "compile/descriptor_text.h"
#include "compile/link.h"
#include "compile/report.h"
#include "edge/load.h"
#include "support/build_info.h"
#include "support/child.h"

enum { LONGEST_LOAD_S = 20, LONGEST_LIBS = 1024 };

static be_status build(be_compilation *job, be_real_id real, const char *libs,
                       const char **library) {
    be_arena *arena = &job->arena;
    be_part *part = job->parts.items[0];
    const be_words compiler = be_default_compiler(arena, part->language);
    part->command = be_extended(arena, compiler,
                                BE_WORDS("-O3", "-fPIC", "-I", part->folder, "-I",
                                         be_link_installed(job, "be_include", "include")));
    part->command =
        be_extended(arena, part->command,
                    part->language == BE_C ? BE_WORDS("-Werror=implicit-function-declaration",
                                                      "-Werror=incompatible-pointer-types")
                                           : BE_WORDS("-std=gnu++20"));
    part->command =
        be_extended(arena, part->command, be_shell_words(arena, be_build.library_paths));
    const char *version = "";
    part->before = be_real_macro(real);
    BE_TRY(be_run_tool(job, be_extended(arena, compiler, BE_WORDS("--version")), &version));
    be_add_to_key(job, version);
    be_add_to_key(job, libs);
    BE_TRY(be_preprocess(job, part, BE_WORDS("-E"), NULL));
    be_product product;
    BE_TRY(be_find_product(job, ".so", &product));
    *library = product.path;
    if (product.fresh == NULL) {
        return BE_OK;
    }
    /* Its functions may share names with libc's, hence -Bsymbolic. */
    be_words command = part->command;
    BE_ADD_WORDS(arena, command, "-shared", "-Wl,-Bsymbolic,-z,lazy", "-o", product.fresh,
                 part->wrapper);
    command = be_extended(arena, command, be_library_flags(arena, be_split_words(arena, libs)));
    BE_TRY(be_run_tool(job, be_extended(arena, command, BE_WORDS("-lm")), NULL));
    return be_keep_product(job, product);
}

typedef struct {
    const char *library;
    char libs[LONGEST_LIBS];
} libs_question;

static be_status read_libs(void *data) {
    libs_question *asked = data;
    void *handle = dlopen(asked->library, RTLD_LAZY);
    const be_workload *workload = handle != NULL ? dlsym(handle, "be_user_workload") : NULL;
    if (workload != NULL && workload->libs != NULL) {
        snprintf(asked->libs, sizeof asked->libs, "%s", workload->libs);
    }
    return BE_OK;
}

static be_status failed_as_loaded(const char *file) {
    return be_fail(BE_INVALID, "the workload %s failed as it was loaded: %s", file,
                   be_last_error());
}

/* The descriptor names the libraries, so a first build without them is asked. */
static be_status build_with_libs(be_compilation *job, const char *file, be_real_id real,
                                 const char **library) {
    BE_TRY(build(job, real, "", library));
    libs_question asked = {.library = *library};
    if (be_try_in_child(read_libs, &asked, sizeof asked, LONGEST_LOAD_S) != BE_OK) {
        return failed_as_loaded(file);
    }
    return asked.libs[0] == '\0' ? BE_OK : build(job, real, asked.libs, library);
}

static be_status try_loading(void *library) {
    const be_workload *unused = NULL;
    return be_load_workload(*(const char **)library, &unused);
}

/* In a child first, as loading runs the file's own start-up code. */
static be_status load(const char *file, be_typed_workload *typed) {
    be_status status =
        be_try_in_child(try_loading, &typed->library, sizeof typed->library, LONGEST_LOAD_S);
    if (status == BE_SYSTEM) {
        return failed_as_loaded(file);
    }
    status = status == BE_OK ? be_load_workload(typed->library, &typed->descriptor) : status;
    return status == BE_OK ? BE_OK : be_fail(status, "%s: %s", file, be_last_error());
}

/* `status` is that of opening the job, which is closed here. */
static be_status finish(be_plan *plan, be_compilation *job, be_status status, const char *name,
                        be_real_id real) {
    be_ask_for_english();
    be_typed_workload *typed = &plan->typed[real];
    const char *library = "";
    status = status == BE_OK ? build_with_libs(job, name, real, &library) : status;
    if (status == BE_OK) {
        typed->library = be_arena_text(&plan->arena, library);
        be_keep_sources(plan, job);
        status = load(name, typed);
    } else if (be_lacks_room(job, status)) {
        status = BE_SYSTEM;
    } else if (job->messages[0] != '\0') {
        be_fail(status, "%s:\n%s", be_last_error(), job->messages);
    }
    be_compilation_close(job);
    return status;
}

be_status be_compile_workload(be_plan *plan, const char *folder, const char *file,
                              be_real_id real) {
    be_compilation job;
    return finish(plan, &job, be_compilation_open(&job, folder, BE_WORDS(file)), file, real);
}

be_status be_compile_declared(be_plan *plan, be_real_id real) {
    const be_workload *declared = plan->typed[real].descriptor;
    be_compilation job;
    be_part *part = NULL;
    be_status status = be_compilation_open(&job, ".", (be_words){0});
    status = status == BE_OK ? be_add_empty_part(&job, &part) : status;
    if (status == BE_OK) {
        part->after = be_descriptor_text(&job.arena, declared);
        be_add_to_key(&job, part->after);
    }
    return finish(plan, &job, status, declared->name, real);
}
