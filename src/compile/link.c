/* The linker's options go in a response file, where a user's path meets no shell. */
#include "compile/link.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "support/hash.h"

static void add_option(be_arena *arena, be_linkage *linkage, const char *option) {
    option = be_replaced(arena, be_replaced(arena, option, "\\", "\\\\"), "\"", "\\\"");
    linkage->options = be_arena_format(arena, "%s-Xlinker \"%s\"\n", linkage->options, option);
}

static bool uses_nvcc(const be_recipe *recipe) {
    return recipe->language == BE_CUDA && !recipe->program->own->is_simulated;
}

static be_status run_linker(be_recipe *recipe, const char *options, be_words inputs,
                            const char *product, const char **output) {
    be_compilation *job = &recipe->job;
    const char *file = be_in_scratch(job, "link-options");
    const char *response = be_arena_format(&job->arena, "@%s", file);
    BE_TRY(be_write_scratch(job, file, options));
    be_words command = recipe->commands[recipe->language];
    BE_ADD_WORDS(&job->arena, command, "-shared", "-o", product);
    if (uses_nvcc(recipe)) {
        BE_ADD_WORDS(&job->arena, command, "-Xcompiler");
    }
    BE_ADD_WORDS(&job->arena, command, response);
    return be_run_tool(job, be_extended(&job->arena, command, inputs), output);
}

static const char *edge_file(be_compilation *job, const char *name) {
    return be_link_installed(job, name,
                             be_arena_format(&job->arena, "libexec/breakeven/edge/%s", name));
}

be_words be_library_flags(be_arena *arena, be_words libs) {
    be_words flags = {be_arena_allocate(arena, libs.count, sizeof(char *)), libs.count};
    for (size_t i = 0; i < libs.count; i++) {
        flags.items[i] = be_arena_format(arena, "-l%s", libs.items[i]);
    }
    return flags;
}

static void list_libraries(be_recipe *recipe, be_linkage *linkage) {
    be_compilation *job = &recipe->job;
    be_arena *arena = &job->arena;
    const be_program *program = recipe->program;
    be_words libs = program->own->libs;
    for (size_t i = 0; i < job->parts.count; i++) {
        const be_part *part = job->parts.items[i];
        const char *runtime = be_languages[part->language].runtime;
        if (be_is_shared_library(part->name)) { /* the library remembers it by this path */
            add_option(arena, linkage,
                       be_path_absolute(arena, be_path_join(arena, job->folder, part->name)));
        } else if (part->language == BE_BINARY) {
            BE_ADD_WORDS(arena, linkage->libraries, part->copy);
        } else if (runtime != NULL && part->language != recipe->language) {
            BE_ADD_WORDS(arena, libs, runtime);
        }
    }
    if (program->info->libs != NULL && !recipe->info_only) {
        libs = be_extended(arena, libs, be_split_words(arena, program->info->libs));
    }
    BE_ADD_WORDS(arena, libs, "m");
    linkage->libraries =
        be_extended(arena, linkage->libraries, be_users_flags(recipe, recipe->language));
    linkage->libraries = be_extended(arena, linkage->libraries, be_library_flags(arena, libs));
}

/* A compiler from conda-forge links with a copy of an old C library, in its sysroot. That stands
 * in for the system's, and must never be loaded. */
static bool is_system_file(const char *path) {
    return be_starts_with(path, "/usr/lib") || be_starts_with(path, "/lib") ||
           strstr(path, "/sysroot/") != NULL;
}

/* By its contents, unless it is one of the large ones that packages bring. */
static void add_file_to_key(be_compilation *job, const char *path) {
    enum { MOST_READ_BYTES = 1 << 26 };
    struct stat info = {0};
    be_bytes contents = {0};
    stat(path, &info);
    if (!is_system_file(path) && be_file_map(path, MOST_READ_BYTES, &contents) == BE_OK) {
        const uint64_t hash = be_hash(0, contents.bytes, contents.size);
        job->key = be_hash(job->key, &hash, sizeof hash);
        job->linked_hash +=
            be_starts_with(path, "/usr/") || be_ends_with(path, "/watch.o") ? 0 : hash;
        be_file_unmap(contents);
    } else {
        be_add_to_key(job, be_arena_format(&job->arena, "%s %lld", be_path_name(path),
                                           (long long)info.st_size));
    }
}

/* A line of the linker's trace is a path, or "-lname (path)". */
static void note_traced(be_compilation *job, char *line, be_linkage *linkage) {
    be_arena *arena = &job->arena;
    if (be_starts_with(line, "-l") && strchr(line, '(') != NULL && be_ends_with(line, ")")) {
        line[strlen(line) - 1] = '\0';
        line = strchr(line, '(') + 1;
    }
    char path[PATH_MAX];
    if (realpath(be_path_join(arena, job->folder, line), path) == NULL) {
        return; /* one of the compiler's own temporary files */
    }
    add_file_to_key(job, path);
    if (be_is_shared_library(path) && !is_system_file(path)) {
        const char *folder =
            be_path_folder(arena, be_path_absolute(arena, be_path_join(arena, job->folder, line)));
        add_option(arena, linkage, be_arena_format(arena, "-rpath=%s", folder));
    }
}

/* A link of the libraries alone shows which files they are, before anything is compiled. */
static be_status trace_libraries(be_recipe *recipe, be_linkage *linkage) {
    be_compilation *job = &recipe->job;
    const char *options = be_arena_format(&job->arena, "-Xlinker --trace\n%s", linkage->options);
    const char *trace = "";
    BE_TRY(run_linker(
        recipe, options,
        be_extended(&job->arena, BE_WORDS(edge_file(job, "watch.o")), linkage->libraries),
        be_in_scratch(job, "trace.so"), &trace));
    char *rest = be_arena_text(&job->arena, trace);
    for (char *line; (line = strtok_r(rest, "\n", &rest)) != NULL;) {
        note_traced(job, line, linkage);
    }
    return BE_OK;
}

be_status be_prepare_link(be_recipe *recipe, be_linkage *linkage) {
    be_compilation *job = &recipe->job;
    be_arena *arena = &job->arena;
    *linkage = (be_linkage){.options = ""};
    add_option(arena, linkage, "--no-as-needed");
    list_libraries(recipe, linkage);
    const bool has_only_libm = linkage->libraries.count == 1 && job->parts.count == 1 &&
                               job->parts.items[0]->language != BE_BINARY;
    BE_TRY(has_only_libm ? BE_OK : trace_libraries(recipe, linkage));
    be_add_to_key(job, be_replaced(arena, linkage->options, job->scratch, ""));
    add_option(arena, linkage, "--as-needed");
    add_option(arena, linkage,
               be_arena_format(arena, "--version-script=%s", edge_file(job, "exports.map")));
    add_option(arena, linkage, "--gc-sections");
    /* A descriptor's file calls be_fail, which the worker has. */
    if (recipe->program->own->form != BE_FORM_DESCRIPTOR) {
        add_option(arena, linkage, "--no-undefined");
    }
    if (recipe->backend->link_option != NULL) {
        add_option(arena, linkage, recipe->backend->link_option);
    }
    if (recipe->backend->link_script != NULL) {
        add_option(
            arena, linkage,
            be_arena_format(arena, "--script=%s", edge_file(job, recipe->backend->link_script)));
    }
    if (recipe->program->own->is_simulated) {
        const char *runtime =
            be_link_installed(job, "be_simulator.o", "libexec/breakeven/simulator/runtime.o");
        const be_words wrapped =
            BE_WORDS("malloc", "_Znwm", "_Znam", "memcpy", "memmove", "memset");
        for (size_t i = 0; i < wrapped.count; i++) {
            add_option(arena, linkage, be_arena_format(arena, "--wrap=%s", wrapped.items[i]));
        }
        /* The lines of dropped functions stay, at address 0, so live code must lie above them. */
        add_option(arena, linkage, "-Ttext=0x1000000");
        linkage->libraries = be_extended(arena, BE_WORDS(runtime), linkage->libraries);
        add_file_to_key(job, runtime);
    } else if (uses_nvcc(recipe)) {
        linkage->options = be_arena_format(arena, "%s\"-Wl,@%s\"\n", linkage->options,
                                           edge_file(job, "watch.wrap"));
        linkage->libraries =
            be_extended(arena, BE_WORDS(edge_file(job, "watch.o")), linkage->libraries);
        add_file_to_key(job, edge_file(job, "watch.o"));
    }
    return BE_OK;
}

be_status be_link(be_recipe *recipe, const be_linkage *linkage, be_words objects,
                  const char *product) {
    return run_linker(recipe, linkage->options,
                      be_extended(&recipe->job.arena, objects, linkage->libraries), product, NULL);
}
