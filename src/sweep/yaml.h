/* A YAML document as a tree of text, with the line of every part. */
#ifndef BE_SWEEP_YAML_H
#define BE_SWEEP_YAML_H

#include "support/file.h"

typedef enum { BE_NODE_TEXT, BE_NODE_LIST, BE_NODE_MAP } be_node_kind;

typedef struct be_node {
    const char *file; /* NULL for a node that no file holds */
    union {
        const char *text;
        const struct be_node *const *items; /* a map's are key, value, key, value... */
    };
    be_node_kind kind;
    uint32_t line;
    uint32_t count;  /* of items */
    uint32_t weight; /* nodes in and under it, with aliases expanded */
    uint32_t height; /* levels of nesting in and under it */
} be_node;

/* Also gives the file's text as UTF-8. A map's keys are text, and each comes once. */
be_status be_yaml_parse(be_arena *arena, const char *file, be_bytes bytes, const be_node **root,
                        const char **text);

/* Text that stands as if it had been written at the place of `where`. */
const be_node *be_text_node(be_arena *arena, const be_node *where, const char *text);

/* "sweep.yaml:7: ", or "" without a file. */
const char *be_node_place(be_arena *arena, const be_node *node);

/* BE_INVALID, with the node's place before the message. */
be_status be_fail_at(const be_node *node, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
