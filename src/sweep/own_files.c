/* Reads what a user's variant is compiled from: its files, libraries and macros. */
#include <errno.h>
#include <glob.h>
#include <string.h>
#include <unistd.h>

#include "model/language.h"
#include "sweep/reading.h"

static be_status refuse_ending(be_arena *arena, const be_node *node, const char *file) {
    const char *all = "";
    for (be_language_id id = BE_LANGUAGE_COUNT; id-- > 0;) {
        const be_words endings = be_split_words(arena, be_languages[id].endings);
        all = be_arena_format(arena, "%s, %s (.%s)", all, be_languages[id].name,
                              be_join_words(arena, endings, " ."));
    }
    return be_fail_at(node, "source: '%s' is in none of the languages:%s", file, all + 1);
}

static be_status add_file(be_arena *arena, const be_node *node, const char *file,
                          be_own_code *own) {
    const char *path = be_path_join(arena, own->folder, file);
    if (be_language_of(file) == BE_LANGUAGE_COUNT) {
        return refuse_ending(arena, node, file);
    }
    if (access(path, R_OK) != 0) {
        return be_fail_at(node, "source: cannot read %s: %s (paths are relative to the sweep file)",
                          path, strerror(errno));
    }
    for (size_t i = 0; i < own->files.count; i++) {
        if (strcmp(own->files.items[i], file) == 0) { /* as in [main.c, "*.c"] */
            return BE_OK;
        }
    }
    if (own->files.count == BE_MAX_FILES) {
        return be_fail_at(node, "source: the limit is %d files", BE_MAX_FILES);
    }
    BE_ADD_WORDS(arena, own->files, be_arena_text(arena, file));
    return BE_OK;
}

/* A file that has just that name comes before any pattern. */
static be_status add_files(be_arena *arena, const be_node *node, be_own_code *own) {
    static const char *const special[] = {"\\", "*", "?", "["};
    const char *text = "";
    BE_TRY(be_read_text(node, "source", &text));
    const char *path = be_path_join(arena, own->folder, text);
    if (strpbrk(text, "*?[") == NULL || be_file_exists(path)) {
        return add_file(arena, node, text, own);
    }
    const char *folder = own->folder;
    for (size_t i = 0; i < BE_COUNT(special); i++) {
        folder = be_replaced(arena, folder, special[i], be_arena_format(arena, "\\%s", special[i]));
    }
    glob_t found;
    be_status status =
        glob(be_path_join(arena, folder, text), 0, NULL, &found) == 0
            ? BE_OK
            : be_fail_at(node, "source: no file matches %s (paths are relative to the sweep file)",
                         path);
    for (size_t i = 0; status == BE_OK && i < found.gl_pathc; i++) {
        status = add_file(arena, node, found.gl_pathv[i] + strlen(path) - strlen(text), own);
    }
    globfree(&found);
    return status;
}

be_status be_read_source(be_reading *in, const be_node *node) {
    if (node == NULL) {
        return BE_OK;
    }
    be_plan *plan = in->plan;
    if (be_is_of_programs(plan)) {
        return be_fail_at(node, "source: a function or a kernel needs a workload with `operands`");
    }
    be_own_code *own = &in->draft->own;
    in->draft->entry.own = own;
    own->place = be_node_place(&plan->arena, in->draft->node);
    own->folder = in->folder;
    BE_TRY(be_require_items(node, "source"));
    for (size_t i = 0; i < be_item_count(node); i++) {
        BE_TRY(add_files(&plan->arena, be_item(node, i), own));
    }
    in->draft->entry.info.name = be_path_stem(&plan->arena, own->files.items[0]);
    return BE_OK;
}

be_status be_read_compiler(be_reading *in, const be_node *node) {
    be_draft *draft = in->draft;
    draft->own.compiler = "";
    BE_TRY(be_require_items(node, "compiler"));
    return be_read_text(node != NULL ? be_item(node, draft->compiler) : NULL, "compiler",
                        &draft->own.compiler);
}

be_status be_read_libs(be_reading *in, const be_node *node) {
    be_own_code *own = &in->draft->own;
    BE_TRY(be_read_line(&in->plan->arena, node, "libs", &own->libs));
    for (size_t i = 0; i < own->libs.count; i++) {
        const char *lib = own->libs.items[i];
        lib += be_starts_with(lib, "-l") ? strlen("-l") : 0;
        own->libs.items[i] = lib;
        if (lib[0] == '\0' || lib[0] == '-' || be_language_of(lib) != BE_LANGUAGE_COUNT ||
            lib[strspn(lib,
                       "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.+-")]) {
            return be_fail_at(node,
                              "libs: '%s' is not a name such as tbb; a library's file goes under "
                              "`source`, and its folder under `flags`, as -LFOLDER",
                              lib);
        }
    }
    return BE_OK;
}

/* The value of a list is its first. */
static be_status read_macros(be_arena *arena, const be_node *node, const char *key, size_t most,
                             const char *example, be_defines *macros) {
    const size_t count = node != NULL && node->kind == BE_NODE_MAP ? node->count / 2 : 0;
    if (node != NULL && (node->kind != BE_NODE_MAP || count > most)) {
        return be_fail_at(node, "%s takes up to %zu names with values, as in %s", key, most,
                          example);
    }
    be_define *items = be_arena_allocate(arena, count, sizeof *items);
    *macros = (be_defines){items, count};
    for (size_t i = 0; i < count; i++) {
        const be_node *name = node->items[2 * i];
        const be_node *values = node->items[2 * i + 1];
        if (!be_is_identifier(name->text)) {
            return be_fail_at(name, "%s: '%s' is not a name that C allows", key, name->text);
        }
        items[i].name = name->text;
        BE_TRY(be_require_items(values, name->text));
        BE_TRY(be_read_text(be_item(values, 0), name->text, &items[i].value));
    }
    return BE_OK;
}

be_status be_read_defines(be_reading *in, const be_node *node) {
    return read_macros(&in->plan->arena, node, "define", BE_MAX_DEFINES, "{TILE: [8, 16]}",
                       &in->draft->defines);
}

be_status be_read_constants(be_reading *in, const be_node *node) {
    const be_defines defines = in->draft->defines;
    be_defines *constants = &in->draft->own.constants;
    BE_TRY(read_macros(&in->plan->arena, node, "constants", BE_MAX_CONSTANTS, "{N: n}", constants));
    for (size_t i = 0; i < constants->count; i++) {
        const char *name = constants->items[i].name;
        if (node->items[2 * i + 1]->kind != BE_NODE_TEXT) {
            return be_fail_at(node, "constants: %s takes one expression; `define` sweeps a list",
                              name);
        }
        for (size_t j = 0; j < defines.count; j++) {
            if (strcmp(name, defines.items[j].name) == 0) {
                return be_fail_at(node, "constants: %s is under `define` too", name);
            }
        }
    }
    return BE_OK;
}
