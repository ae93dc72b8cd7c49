/* Typed values out of the tree. */
#include "sweep/values.h"

#include <string.h>

#include "support/quantity.h"
#include "support/text.h"

be_status be_at(const be_node *node, const char *key, be_status status) {
    return status == BE_OK ? BE_OK : be_fail_at(node, "%s: %s", key, be_last_error());
}

static be_status unknown(const be_node *node, const char *what, const char *const *names,
                         size_t count) {
    be_arena arena = {0};
    be_fail_at(node, "unknown %s '%s'; %s", what, node->text,
               be_suggest(&arena, node->text, names, count));
    be_arena_free(&arena);
    return BE_INVALID;
}

be_status be_check_map(const be_node *node, const char *key, const char *const *keys,
                       size_t count) {
    if (node == NULL) {
        return BE_OK;
    }
    if (node->kind == BE_NODE_TEXT && strchr(node->text, ':') != NULL) {
        return be_fail_at(node, "'%.80s': a space must follow the colon", node->text);
    }
    if (node->kind != BE_NODE_MAP) {
        return be_fail_at(node, "%s takes keys with values, such as `%s: ...`", key, keys[0]);
    }
    for (size_t i = 0; i < node->count; i += 2) {
        if (be_find_name(node->items[i]->text, keys, count) == count) {
            return unknown(node->items[i], "key", keys, count);
        }
    }
    return BE_OK;
}

be_status be_read_map(const be_node *node, const char *key, const char *const *keys, size_t count,
                      const be_node **values) {
    for (size_t i = 0; i < count; i++) {
        values[i] = be_map_value(node, keys[i]);
    }
    return be_check_map(node, key, keys, count);
}

const be_node *be_map_value(const be_node *map, const char *key) {
    for (size_t i = 0; map != NULL && map->kind == BE_NODE_MAP && i < map->count; i += 2) {
        if (be_same_name(map->items[i]->text, key)) {
            return map->items[i + 1];
        }
    }
    return NULL;
}

size_t be_item_count(const be_node *node) {
    if (node == NULL) {
        return 0;
    }
    return node->kind == BE_NODE_LIST ? node->count : 1;
}

const be_node *be_item(const be_node *node, size_t index) {
    return node->kind == BE_NODE_LIST ? node->items[index] : node;
}

be_status be_require_items(const be_node *node, const char *key) {
    return node != NULL && be_item_count(node) == 0 ? be_fail_at(node, "%s: the list is empty", key)
                                                    : BE_OK;
}

be_status be_read_text(const be_node *node, const char *key, const char **text) {
    if (node == NULL) {
        return BE_OK;
    }
    if (node->kind != BE_NODE_TEXT) {
        return be_fail_at(node, "%s takes a single value here, not a %s", key,
                          node->kind == BE_NODE_LIST ? "list" : "map");
    }
    if (node->text[0] == '\0') {
        return be_fail_at(node, "%s has no value", key);
    }
    *text = node->text;
    return BE_OK;
}

be_status be_read_words(be_arena *arena, const be_node *node, const char *key, be_words *words) {
    if (node == NULL) {
        return BE_OK;
    }
    words->count = be_item_count(node);
    words->items = be_arena_allocate(arena, words->count, sizeof(char *));
    for (size_t i = 0; i < words->count; i++) {
        BE_TRY(be_read_text(be_item(node, i), key, &words->items[i]));
    }
    return BE_OK;
}

be_status be_read_line(be_arena *arena, const be_node *node, const char *key, be_words *words) {
    if (node == NULL || node->kind != BE_NODE_TEXT) {
        return be_read_words(arena, node, key, words);
    }
    *words = be_shell_words(arena, node->text);
    return words->items != NULL
               ? BE_OK
               : be_fail_at(node, "%s: a quote is not closed in %s", key, node->text);
}

be_status be_read_choice(const be_node *node, const char *key, const char *const *names,
                         size_t count, size_t *choice) {
    const char *text = NULL;
    BE_TRY(be_read_text(node, key, &text));
    if (text == NULL) {
        return BE_OK;
    }
    const size_t found = be_find_name(text, names, count);
    if (found == count) {
        return unknown(node, key, names, count);
    }
    *choice = found;
    return BE_OK;
}

be_status be_read_choices(const be_node *node, const char *key, const char *const *names,
                          size_t count, bool *chosen) {
    BE_TRY(be_require_items(node, key));
    if (node != NULL) {
        memset(chosen, 0, count * sizeof *chosen);
    }
    for (size_t i = 0; i < be_item_count(node); i++) {
        size_t choice = 0;
        BE_TRY(be_read_choice(be_item(node, i), key, names, count, &choice));
        chosen[choice] = true;
    }
    return BE_OK;
}

be_status be_read_switch(const be_node *node, const char *key, bool *on) {
    static const char *const names[] = {"false", "true", "no", "yes", "off", "on"};
    size_t choice = *on;
    BE_TRY(be_read_choice(node, key, names, BE_COUNT(names), &choice));
    *on = choice % 2 == 1;
    return BE_OK;
}

be_status be_read_count(const be_node *node, const char *key, size_t least, size_t most,
                        size_t *count) {
    const char *text = NULL;
    BE_TRY(be_read_text(node, key, &text));
    if (text == NULL) {
        return BE_OK;
    }
    uint64_t value = 0;
    BE_TRY(be_at(node, key, be_parse_count(text, &value)));
    if (value < least || value > most) {
        return be_fail_at(node, "%s must be at %s %zu, not %s", key,
                          value < least ? "least" : "most", value < least ? least : most, text);
    }
    *count = (size_t)value;
    return BE_OK;
}

be_status be_read_real(const be_node *node, const char *key,
                       be_status (*parse)(const char *, double *), double *value) {
    const char *text = NULL;
    BE_TRY(be_read_text(node, key, &text));
    return text == NULL ? BE_OK : be_at(node, key, parse(text, value));
}
