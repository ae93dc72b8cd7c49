/* Reads what a user's variant is compiled from: its files, compiler, flags and macros. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "model/language.h"
#include "sweep/own_code.h"

static be_status refuse_ending(be_arena *arena, const be_node *node) {
    const char *all = "";
    for (be_language_id id = BE_LANGUAGE_COUNT; id-- > 0;) {
        const be_words endings = be_split_words(arena, be_languages[id].endings);
        all = be_arena_format(arena, "%s, %s (.%s)", all, be_languages[id].name,
                              be_join_words(arena, endings, " ."));
    }
    return be_fail_at(node, "source: '%s' is in none of the languages:%s", node->text, all + 1);
}

static be_status read_files(be_plan *plan, const be_node *node, be_own_code *own) {
    BE_TRY(be_require_items(node, "source"));
    if (be_item_count(node) > BE_MAX_FILES) {
        return be_fail_at(node, "source: the limit is %d files", BE_MAX_FILES);
    }
    BE_TRY(be_read_words(&plan->arena, node, "source", &own->files));
    for (size_t i = 0; i < own->files.count; i++) {
        const char *path = be_path_join(&plan->arena, own->folder, own->files.items[i]);
        if (be_language_of(own->files.items[i]) == BE_LANGUAGE_COUNT) {
            return refuse_ending(&plan->arena, be_item(node, i));
        }
        if (access(path, R_OK) != 0) {
            return be_fail_at(be_item(node, i),
                              "source: cannot read %s: %s (paths are relative to the sweep file)",
                              path, strerror(errno));
        }
    }
    return BE_OK;
}

/* A list of words as they are, or one line as a shell would split it. */
static be_status read_line_or_list(be_arena *arena, const be_node *node, const char *key,
                                   be_words *words) {
    if (node == NULL || node->kind != BE_NODE_TEXT) {
        return be_read_words(arena, node, key, words);
    }
    *words = be_shell_words(arena, node->text);
    return words->items != NULL
               ? BE_OK
               : be_fail_at(node, "%s: a quote is not closed in %s", key, node->text);
}

static be_status read_libs(be_plan *plan, const be_node *node, be_own_code *own) {
    BE_TRY(read_line_or_list(&plan->arena, node, "libs", &own->libs));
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

static be_status check_constants(const be_node *node, be_defines constants, be_defines defines) {
    for (size_t i = 0; i < constants.count; i++) {
        if (node->items[2 * i + 1]->kind != BE_NODE_TEXT) {
            return be_fail_at(node, "constants: %s takes one expression; `define` sweeps a list",
                              constants.items[i].name);
        }
        for (size_t j = 0; j < defines.count; j++) {
            if (strcmp(constants.items[i].name, defines.items[j].name) == 0) {
                return be_fail_at(node, "constants: %s is under `define` too",
                                  defines.items[j].name);
            }
        }
    }
    return BE_OK;
}

be_status be_read_own_files(be_plan *plan, const be_node *node, be_own_code *own,
                            be_defines *defines) {
    be_arena *arena = &plan->arena;
    const be_node *constants = be_map_value(node, "constants");
    BE_TRY(read_files(plan, be_map_value(node, "source"), own));
    BE_TRY(be_read_text(be_map_value(node, "compiler"), "compiler", &own->compiler));
    BE_TRY(read_line_or_list(arena, be_map_value(node, "flags"), "flags", &own->flags));
    BE_TRY(read_libs(plan, be_map_value(node, "libs"), own));
    BE_TRY(read_macros(arena, be_map_value(node, "define"), "define", BE_MAX_DEFINES,
                       "{TILE: [8, 16]}", defines));
    BE_TRY(read_macros(arena, constants, "constants", BE_MAX_CONSTANTS, "{N: n}", &own->constants));
    return check_constants(constants, own->constants, *defines);
}
