/* The scratch folder, the compiler's runs and the cache. */
#include "compile/compilation.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "support/hash.h"
#include "support/installation.h"
#include "support/text.h"

enum { MAX_SOURCE_BYTES = 1 << 22, MAX_PRODUCT_BYTES = 1 << 30 };

static char *replaced(be_arena *arena, const char *text, const char *old, const char *with) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = be_allocated(open_memstream(&bytes, &size));
    for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old)) {
        fwrite(text, 1, (size_t)(found - text), out);
        fputs(with, out);
    }
    fputs(text, out);
    fclose(out);
    char *result = be_arena_copy(arena, bytes, size);
    free(bytes);
    return result;
}

static const char *in_scratch(be_compilation *job, const char *stem, const char *ending) {
    return be_arena_format(&job->arena, "%s/%s%s", job->scratch, stem, ending);
}

static const char *source_ending(const be_compilation *job) {
    return strrchr(job->file.name, '.');
}

static char *with_real_names(be_compilation *job, const char *text) {
    be_arena *arena = &job->arena;
    const char *folder = be_path_folder(arena, job->file.name);
    text = replaced(arena, text, in_scratch(job, "be_source", source_ending(job)), job->file.name);
    text =
        replaced(arena, text, in_scratch(job, "be_folder", "/"), be_path_join(arena, folder, ""));
    text = replaced(arena, text, job->wrapper, "(breakeven's wrapper)");
    return replaced(arena, text, job->scratch, "");
}

static be_status run_compiler(be_compilation *job, const char *const *words, size_t count,
                              be_finished *finished) {
    const char **argv = be_arena_allocate(
        &job->arena, job->command.count + count + job->flags.count + 3, sizeof *argv);
    const char **end = mempcpy(argv, job->command.items, job->command.count * sizeof *argv);
    *end++ = be_arena_format(&job->arena, "-I%s", in_scratch(job, "be_folder", ""));
    *end++ = be_arena_format(&job->arena, "-I%s", in_scratch(job, "be_include", ""));
    end = mempcpy(end, words, count * sizeof *argv);
    for (size_t i = 0; i < job->flags.count; i++) {
        *end++ = job->flags.items[i];
    }
    BE_TRY(be_process_run(&job->arena, argv, job->file.folder, finished));
    job->messages = with_real_names(job, finished->messages.bytes);
    return finished->succeeded ? BE_OK : be_fail(BE_INVALID, "%s does not compile", job->file.name);
}

static void keep_source(be_compilation *job, const char *name) {
    for (size_t i = 0; i < job->sources.count; i++) {
        if (strcmp(job->sources.items[i].name, name) == 0) {
            return;
        }
    }
    be_bytes text = {0};
    if (be_file_read(&job->arena, be_path_join(&job->arena, job->file.folder, name),
                     MAX_SOURCE_BYTES, &text) == BE_OK) {
        BE_PUSH(job->sources, (be_source){be_arena_text(&job->arena, name), text.bytes});
    }
}

/* The preprocessor marks each file that it enters. The user's own are those that it reached through
 * the link or by a relative path. */
static void keep_headers(be_compilation *job, const char *preprocessed) {
    static const char marker[] = "\n# 1 \"";
    for (const char *at = preprocessed; (at = strstr(at, marker)) != NULL;) {
        at += strlen(marker);
        const char *path = be_arena_copy(&job->arena, at, strcspn(at, "\"\n"));
        if (be_starts_with(path, in_scratch(job, "be_folder", "/")) ||
            strchr("/<", *path) == NULL) {
            keep_source(job, with_real_names(job, path));
        }
    }
}

static be_status write_scratch(be_compilation *job, const char *path, const char *text,
                               size_t size) {
    FILE *file = fopen(path, "we");
    const bool written = file != NULL && fwrite(text, 1, size, file) == size;
    if (file == NULL || fclose(file) != 0 || !written) {
        return be_fail(BE_SYSTEM, "cannot write in %s: %s", job->scratch, strerror(errno));
    }
    return BE_OK;
}

static be_status fill_scratch(be_compilation *job, const char *before, const char *after) {
    be_arena *arena = &job->arena;
    const char *path =
        be_path_absolute(arena, be_path_join(arena, job->file.folder, job->file.name));
    be_bytes text = {0};
    BE_TRY(be_file_read(arena, path, MAX_SOURCE_BYTES, &text));
    BE_PUSH(job->sources, (be_source){job->file.name, text.bytes});
    const char *temporary = getenv("TMPDIR") != NULL ? getenv("TMPDIR") : "/tmp";
    char *scratch =
        be_arena_format(arena, "%s/breakeven-XXXXXX", be_path_absolute(arena, temporary));
    if (mkdtemp(scratch) == NULL) {
        return be_fail(BE_SYSTEM, "cannot make a folder in %s: %s", temporary, strerror(errno));
    }
    job->scratch = scratch;
    job->wrapper = in_scratch(job, "be_wrapper", source_ending(job));
    if (symlink(be_path_folder(arena, path), in_scratch(job, "be_folder", "")) != 0 ||
        symlink(be_installed(arena, "include"), in_scratch(job, "be_include", "")) != 0) {
        return be_fail(BE_SYSTEM, "cannot make a link in %s: %s", scratch, strerror(errno));
    }
    const char *wrapper =
        be_arena_format(arena, "%s#include \"be_source%s\"\n%s", before, source_ending(job), after);
    BE_TRY(write_scratch(job, in_scratch(job, "be_source", source_ending(job)), text.bytes,
                         text.size));
    return write_scratch(job, job->wrapper, wrapper, strlen(wrapper));
}

be_status be_compilation_open(be_compilation *job, const char *before, const char *after) {
    job->messages = "";
    BE_TRY(fill_scratch(job, before, after));
    be_finished version, preprocessed;
    BE_TRY(be_process_run(&job->arena, (const char *[]){job->command.items[0], "--version", NULL},
                          NULL, &version));
    BE_TRY(run_compiler(job, (const char *[]){"-E", job->wrapper}, 2, &preprocessed));
    keep_headers(job, preprocessed.output.bytes);
    job->key = be_hash_text(be_hash_text(job->key, version.output.bytes),
                            with_real_names(job, preprocessed.output.bytes));
    for (size_t i = 0; i < job->command.count + job->flags.count; i++) {
        job->key = be_hash_text(job->key, i < job->command.count
                                              ? job->command.items[i]
                                              : job->flags.items[i - job->command.count]);
    }
    return BE_OK;
}

static be_status cache_path(be_compilation *job, const char *ending, const char **path) {
    const char *base = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (base == NULL || base[0] == '\0') {
        base = be_path_join(&job->arena, home != NULL ? home : ".", ".cache");
    }
    const char *folder =
        be_path_absolute(&job->arena, be_path_join(&job->arena, base, "breakeven"));
    *path =
        be_arena_format(&job->arena, "%s/%016llx%s", folder, (unsigned long long)job->key, ending);
    return be_make_folders(folder) == BE_OK
               ? BE_OK
               : be_fail(BE_SYSTEM, "%s; XDG_CACHE_HOME moves the cache", be_last_error());
}

be_status be_compilation_step(be_compilation *job, const char *mode, const char *input,
                              const char *ending, const char **result) {
    BE_TRY(cache_path(job, ending, result));
    if (be_file_exists(*result)) {
        return BE_OK;
    }
    if (!be_starts_with(input, job->scratch)) { /* an earlier step's result */
        const char *link = in_scratch(job, "be_input", strrchr(input, '.'));
        input = symlink(input, link) == 0 ? link : input;
    }
    const char *product = in_scratch(job, "be_product", ending);
    be_finished finished;
    be_bytes bytes = {0};
    BE_TRY(run_compiler(job, (const char *[]){mode, "-o", product, input, "-lm"}, 5, &finished));
    BE_TRY(be_file_read(&job->arena, product, MAX_PRODUCT_BYTES, &bytes));
    return be_file_replace(*result, bytes.bytes, bytes.size);
}

void be_compilation_close(be_compilation *job) {
    if (job->scratch != NULL) {
        be_remove_tree(job->scratch);
    }
    free(job->command.items);
    free(job->sources.items);
    be_arena_free(&job->arena);
}

const char *be_define_lines(be_arena *arena, const be_program *program) {
    const char *lines = "";
    for (size_t i = 0; i < program->define_count; i++) {
        lines = be_arena_format(arena, "%s#define %s %s\n", lines, program->defines[i].name,
                                program->defines[i].value);
    }
    return lines;
}

be_status be_check_defines_held(be_compilation *job, const be_program *program) {
    for (size_t i = 0; i < program->define_count; i++) {
        const char *name = program->defines[i].name;
        /* As gcc and clang put it. */
        if (strstr(job->messages, be_arena_format(&job->arena, "\"%s\" redefined", name)) ||
            strstr(job->messages, be_arena_format(&job->arena, "'%s' redefined", name)) ||
            strstr(job->messages, be_arena_format(&job->arena, "'%s' macro redefined", name))) {
            return be_fail(BE_WRONG,
                           "%s defines %s itself, so the sweep's value would not be the one that "
                           "runs; put `#ifndef %s` and `#endif` around that line",
                           job->file.name, name, name);
        }
    }
    return BE_OK;
}
