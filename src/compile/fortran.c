/* Fortran's commands, preprocessing and modules. */
#include "compile/fortran.h"

#include <string.h>

#include "support/hash.h"

/* Control characters, which no source has, stand for \ and for the star after a slash. */
#define HIDDEN_BACKSLASH "\x01"
#define HIDDEN_STAR "\x02"

static const char *from_scratch(be_compilation *job, const char *path) {
    return be_path_join(&job->arena, BE_USERS_FOLDER, path);
}

/* The length of the option that `word` starts with, if a path follows that; or 0. */
static size_t path_option_length(const char *word) {
    static const char *const options[] = {"-I",
                                          "-J",
                                          "-B",
                                          "@",
                                          "-isystem",
                                          "-iquote",
                                          "-idirafter",
                                          "-specs=",
                                          "-fplugin=",
                                          "-fprofile-use=",
                                          "-fintrinsic-modules-path=",
                                          "-fintrinsic-modules-path"};
    for (size_t i = 0; i < BE_COUNT(options); i++) {
        if (be_starts_with(word, options[i])) {
            return strlen(options[i]);
        }
    }
    return 0;
}

be_words be_fortran_command(be_compilation *job, be_words command) {
    const be_words moved = be_extended(&job->arena, command, BE_WORDS("-I", "."));
    bool names_compiler = true; /* the words before the first flag */
    bool is_path = false;
    for (size_t i = 0; i < moved.count; i++) {
        const char *word = moved.items[i];
        names_compiler &= word[0] != '-';
        is_path |= names_compiler && word[strcspn(word, "/=")] == '/';
        const size_t length = is_path ? 0 : path_option_length(word);
        const char *path = word + length;
        /* The folder of -J is still searched, but new modules stay with us. */
        const char *option = length > 0 && be_starts_with(word, "-J") ? "-I" : word;
        if (is_path || length > 0) {
            moved.items[i] = be_arena_format(&job->arena, "%.*s%s", (int)length, option,
                                             *path != '\0' ? from_scratch(job, path) : "");
        }
        is_path = length > 0 && *path == '\0';
    }
    return moved;
}

/* Outside its directives, the preprocessor would see C's comments and joined lines. */
static void hide_from_preprocessor(char *text) {
    bool in_directive = *text == '#';
    for (char *at = text, last = '\0'; *at != '\0'; at++) {
        if (*at == '\n') {
            in_directive = at[1] == '#' || (in_directive && last == '\\');
        } else if (!in_directive && *at == '\\') {
            *at = *HIDDEN_BACKSLASH;
        } else if (!in_directive && *at == '*' && last == '/') {
            *at = *HIDDEN_STAR;
        }
        if (*at != '\r') {
            last = *at;
        }
    }
}

/* As gfortran decides whether a file is written for the preprocessor. */
static bool is_plain(const be_part *part, be_words flags) {
    bool plain = strrchr(part->name, '.')[1] == 'f';
    for (size_t i = 0; i < flags.count; i++) {
        plain &= strcmp(flags.items[i], "-cpp") != 0;
    }
    return plain;
}

be_status be_preprocess_fortran(be_compilation *job, be_part *part, be_words flags) {
    be_arena *arena = &job->arena;
    if (is_plain(part, flags)) {
        char *text = be_arena_text(arena, part->text);
        hide_from_preprocessor(text);
        BE_TRY(be_write_scratch(job, part->copy, text));
    }
    const char *text = "";
    BE_TRY(be_preprocess(job, part, BE_WORDS("-cpp", "-E"), &text));
    part->preprocessed =
        be_replaced(arena, be_replaced(arena, text, HIDDEN_BACKSLASH, "\\"), HIDDEN_STAR, "*");
    return BE_OK;
}

static be_status hash_trees(be_compilation *job, uint64_t *hash, size_t *file_count) {
    *hash = *file_count = 0;
    for (size_t i = 0; i < job->parts.count; i++) {
        const be_part *part = job->parts.items[i];
        const char *tree = "";
        if (part->language == BE_FORTRAN) {
            BE_TRY(be_run_on_part(job, part, BE_WORDS("-fsyntax-only", "-fdump-fortran-original"),
                                  &tree));
            *hash += be_hash_text(0, tree);
            ++*file_count;
        }
    }
    return BE_OK;
}

/* A file that is listed before a module of its own may find an old one in the user's folder. So the
 * files are read again until nothing changes, by when each has met the new one. */
be_status be_read_fortran(be_compilation *job) {
    uint64_t hash = 0;
    uint64_t before = 0;
    size_t file_count = 0;
    size_t rounds = 0;
    do {
        before = hash;
        BE_TRY(hash_trees(job, &hash, &file_count));
    } while (hash != before && ++rounds < file_count);
    job->key = be_hash(job->key, &hash, sizeof hash);
    job->linked_hash += hash;
    return BE_OK;
}
