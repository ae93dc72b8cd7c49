/* Typed values out of the tree. Each reader leaves its result alone if the node is NULL, and names
 * file, line and `key` when it fails. */
#ifndef BE_SWEEP_VALUES_H
#define BE_SWEEP_VALUES_H

#include "model/plan.h"
#include "sweep/yaml.h"

/* Puts the node's place and `key` before the cause of a failure. */
be_status be_at(const be_node *node, const char *key, be_status status);

/* Refuses what is no map, or has other keys than these. */
be_status be_check_map(const be_node *node, const char *key, const char *const *keys, size_t count);
/* Also sorts its values into `values` by `keys`; NULL for those left out. */
be_status be_read_map(const be_node *node, const char *key, const char *const *keys, size_t count,
                      const be_node **values);
/* NULL if it has no such key, or is no map. */
const be_node *be_map_value(const be_node *map, const char *key);

/* A single value counts as a list of one. */
size_t be_item_count(const be_node *node);
const be_node *be_item(const be_node *node, size_t index);
be_status be_require_items(const be_node *node, const char *key);

be_status be_read_text(const be_node *node, const char *key, const char **text);
be_status be_read_words(be_arena *arena, const be_node *node, const char *key, be_words *words);
/* A list of words as they are, or one line as a shell would split it. */
be_status be_read_line(be_arena *arena, const be_node *node, const char *key, be_words *words);
be_status be_read_choice(const be_node *node, const char *key, const char *const *names,
                         size_t count, size_t *choice);
/* A list of choices: sets those in `chosen`, and clears the others. */
be_status be_read_choices(const be_node *node, const char *key, const char *const *names,
                          size_t count, bool *chosen);
be_status be_read_switch(const be_node *node, const char *key, bool *on);
be_status be_read_count(const be_node *node, const char *key, size_t least, size_t most,
                        size_t *count);
be_status be_read_real(const be_node *node, const char *key,
                       be_status (*parse)(const char *, double *), double *value);

#endif
