/* Builds the tree from libyaml's events, within the limits, and explains syntax errors. */
#include "sweep/yaml.h"

#include <ctype.h>
#include <iconv.h>
#include <search.h>
#include <stdarg.h>
#include <string.h>
#include <yaml.h>

#include "support/text.h"

enum { MAX_NESTING = 16, MAX_KEYS = 64, MAX_NODES = 4000000 };

typedef struct {
    const char *name;
    const be_node *node;
} anchor;

typedef struct {
    be_arena *arena;
    be_node here; /* for messages */
    be_bytes bytes;
    yaml_parser_t parser;
    yaml_event_t event;
    void *anchors;
} builder;

typedef BE_LIST(const be_node *) node_list;

const be_node *be_text_node(be_arena *arena, const be_node *where, const char *text) {
    be_node *node = be_arena_allocate(arena, 1, sizeof *node);
    *node = (be_node){.file = where->file, .line = where->line, .text = text};
    return node;
}

const char *be_node_place(be_arena *arena, const be_node *node) {
    return node->file != NULL ? be_arena_format(arena, "%s:%u: ", node->file, node->line) : "";
}

be_status be_fail_at(const be_node *node, const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    be_arena arena = {0};
    be_fail(BE_INVALID, "%s%s", be_node_place(&arena, node), message);
    be_arena_free(&arena);
    return BE_INVALID;
}

/* The file's first bytes as UTF-8, from the encoding that libyaml found. It keeps no text. */
static const char *as_utf8(const builder *self, size_t size_bytes) {
    static const char *const encodings[] = {[YAML_ANY_ENCODING] = "UTF-8",
                                            [YAML_UTF8_ENCODING] = "UTF-8",
                                            [YAML_UTF16LE_ENCODING] = "UTF-16",
                                            [YAML_UTF16BE_ENCODING] = "UTF-16"};
    char *text = be_arena_allocate(self->arena, 2 * size_bytes + 1, 1);
    iconv_t converter = iconv_open("UTF-8", encodings[self->parser.encoding]);
    iconv(converter, &(char *){self->bytes.bytes}, &size_bytes, &(char *){text},
          &(size_t){2 * size_bytes});
    iconv_close(converter);
    return text;
}

/* As in `command: ./heat {n}`, where no quote has opened since the colon. */
static bool has_bare_braces(const char *line) {
    bool is_quoted = false;
    for (const char *at = line; *at != '\0' && *at != '\n'; at++) {
        is_quoted = *at != ':' && (is_quoted || *at == '\'' || *at == '"');
        const size_t length = *at == '{' ? strcspn(at, " :,}\n") : 0;
        if (!is_quoted && length > 1 && at[length] == '}') {
            return true;
        }
    }
    return false;
}

/* What is probably wrong with a line that libyaml could not read, or NULL. */
static const char *likely_slip(const char *text, size_t line) {
    for (; line > 0 && strchr(text, '\n') != NULL; line--) {
        text = strchr(text, '\n') + 1;
    }
    if (memchr(text, '\t', strspn(text, " \t-")) != NULL) {
        return "a tab; YAML is indented with spaces";
    }
    if (memmem(text, strcspn(text, "\n"), "\u00A0", strlen("\u00A0")) != NULL) {
        return "a no-break space, as text from a web page has; type a plain one";
    }
    if (be_starts_with(text, "```")) {
        return "a Markdown code fence; remove it";
    }
    if (has_bare_braces(text)) {
        return "YAML takes the braces here for a map; put the text that has them in quotes";
    }
    const char *colon = text + strcspn(text, ":#\n");
    return *colon == ':' && isgraph((unsigned char)colon[1]) ? "a space must follow the colon"
                                                             : NULL;
}

static be_status syntax_error(builder *self) {
    const yaml_parser_t *parser = &self->parser;
    const char *problem = parser->problem != NULL ? parser->problem : "cannot be read";
    if (parser->error == YAML_READER_ERROR) {
        self->here.line = 1;
        for (const char *at = as_utf8(self, parser->problem_offset); *at != '\0'; at++) {
            self->here.line += *at == '\n';
        }
        return be_fail_at(&self->here, "%s; save the file as UTF-8 text", problem);
    }
    const char *text = as_utf8(self, self->bytes.size);
    const size_t at = parser->problem_mark.line;
    const size_t lines[] = {at,
                            parser->context != NULL ? parser->context_mark.line : at - (at > 0)};
    for (size_t i = 0; i < BE_COUNT(lines); i++) {
        const char *slip = likely_slip(text, lines[i]);
        if (slip != NULL) {
            self->here.line = (uint32_t)lines[i] + 1;
            return be_fail_at(&self->here, "%s", slip);
        }
    }
    self->here.line = (uint32_t)at + 1;
    if (parser->context == NULL) {
        return be_fail_at(&self->here,
                          "%s; check the indentation, and quote text that has ': ' in it", problem);
    }
    return be_fail_at(&self->here, "%s, %s from line %zu", problem, parser->context, lines[1] + 1);
}

static be_status next_event(builder *self) {
    yaml_event_delete(&self->event);
    if (!yaml_parser_parse(&self->parser, &self->event)) {
        return syntax_error(self);
    }
    self->here.line = (uint32_t)self->event.start_mark.line + 1;
    return BE_OK;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const anchor *)left)->name, ((const anchor *)right)->name);
}

static const be_node *find_key(const node_list *items, size_t count, const char *key) {
    for (size_t i = 0; i < count; i += 2) {
        if (be_same_name(items->items[i]->text, key)) {
            return items->items[i];
        }
    }
    return NULL;
}

/* `<<: *anchor` brings in the keys that the map does not have itself. */
static be_status merge_keys(node_list *items) {
    for (size_t i = 0; i < items->count; i += 2) {
        const be_node *from = items->items[i + 1];
        if (strcmp(items->items[i]->text, "<<") != 0) {
            continue;
        }
        if (from->kind != BE_NODE_MAP) {
            return be_fail_at(items->items[i], "<< takes one alias of a map");
        }
        items->count -= 2;
        memmove(&items->items[i], &items->items[i + 2], (items->count - i) * sizeof(be_node *));
        for (size_t j = 0; j < from->count; j += 2) {
            if (find_key(items, items->count, from->items[j]->text) == NULL) {
                BE_PUSH(*items, from->items[j]);
                BE_PUSH(*items, from->items[j + 1]);
            }
        }
        break;
    }
    return BE_OK;
}

static be_status check_keys(node_list *items) {
    for (size_t i = 0; i < items->count; i += 2) {
        const be_node *key = items->items[i];
        const be_node *value = items->items[i + 1];
        if (key->kind != BE_NODE_TEXT) {
            return be_fail_at(key, "a key must be a plain word");
        }
        if (i / 2 == MAX_KEYS) {
            return be_fail_at(key, "a map may have %d keys", MAX_KEYS);
        }
        const be_node *earlier = find_key(items, i, key->text);
        if (earlier != NULL) {
            return be_fail_at(key, "'%s' is given twice, first on line %u", key->text,
                              earlier->line);
        }
        if (value->kind != BE_NODE_TEXT || value->text[0] != '\0') {
            continue;
        }
        if (strchr(key->text, ':') != NULL) {
            return be_fail_at(key, "'%s': a space must follow the colon", key->text);
        }
        if (isdigit((unsigned char)key->text[0])) {
            return be_fail_at(key,
                              "the comma before '%s' is ambiguous: write a decimal point as "
                              "'.', and a list as [a, b]",
                              key->text);
        }
    }
    return merge_keys(items);
}

static bool has_digits(const be_node *node, size_t least) {
    if (node->kind != BE_NODE_TEXT) {
        return false;
    }
    const size_t digits = strspn(node->text, "0123456789");
    return digits >= least && digits <= 3 && node->text[digits] == '\0';
}

static be_status build(builder *self, size_t depth, const be_node **result);

static be_status build_items(builder *self, size_t depth, be_node *node, node_list *items) {
    /* In [4096, 16,384] the spaces show that 16,384 may be one number. */
    const be_node *thousands = NULL;
    bool spaced = false;
    for (size_t end = 0;; end = self->event.end_mark.index) {
        BE_TRY(next_event(self));
        if (self->event.type == YAML_SEQUENCE_END_EVENT ||
            self->event.type == YAML_MAPPING_END_EVENT) {
            break;
        }
        const bool tight = self->event.start_mark.index == end + 1;
        const be_node *item = node;
        BE_TRY(build(self, depth + 1, &item));
        if (items->count > 0 && node->kind == BE_NODE_LIST) {
            spaced |= !tight;
            const bool joined =
                tight && has_digits(items->items[items->count - 1], 1) && has_digits(item, 3);
            thousands = joined ? item : thousands;
        }
        BE_PUSH(*items, item);
        node->height = item->height >= node->height ? item->height + 1 : node->height;
        if ((node->weight += item->weight) > MAX_NODES) {
            return be_fail_at(&self->here, "aliases expand past the limit of %d values", MAX_NODES);
        }
    }
    if (thousands != NULL && spaced) {
        return be_fail_at(thousands,
                          "the comma before %s is ambiguous: write thousands without a separator, "
                          "or put a space after it",
                          thousands->text);
    }
    return node->kind == BE_NODE_MAP ? check_keys(items) : BE_OK;
}

static be_status build_collection(builder *self, size_t depth, be_node *node) {
    node_list items = {0};
    node->height = 1;
    const be_status status = build_items(self, depth, node, &items);
    const be_node **kept = be_arena_allocate(self->arena, items.count, sizeof(be_node *));
    for (size_t i = 0; i < items.count; i++) {
        kept[i] = items.items[i];
    }
    node->items = kept;
    node->count = (uint32_t)items.count;
    free(items.items);
    return status;
}

static be_status within_nesting(const builder *self, size_t depth) {
    return depth <= MAX_NESTING
               ? BE_OK
               : be_fail_at(&self->here, "nested deeper than the limit of %d", MAX_NESTING);
}

/* Builds the node that starts with the current event. */
static be_status build(builder *self, size_t depth, const be_node **result) {
    const yaml_event_t *event = &self->event;
    if (event->type == YAML_ALIAS_EVENT) {
        const char *name = (const char *)event->data.alias.anchor;
        anchor *const *found = tfind(&(anchor){.name = name}, &self->anchors, by_name);
        if (found == NULL) {
            return be_fail_at(&self->here, "no anchor &%s comes before *%s", name, name);
        }
        *result = (*found)->node;
        return within_nesting(self, depth + (*result)->height);
    }
    be_node *node = be_arena_allocate(self->arena, 1, sizeof *node);
    *node = self->here;
    *result = node;
    const yaml_char_t *label = event->data.scalar.anchor; /* first in every kind of event */
    const char *name = label != NULL ? be_arena_text(self->arena, (const char *)label) : NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        node->text = be_arena_text(self->arena, (const char *)event->data.scalar.value);
        if (strlen(node->text) != event->data.scalar.length) {
            return be_fail_at(node, "text cannot hold a NUL character");
        }
    } else {
        node->kind = event->type == YAML_MAPPING_START_EVENT ? BE_NODE_MAP : BE_NODE_LIST;
        BE_TRY(within_nesting(self, depth + 1));
        BE_TRY(build_collection(self, depth, node));
    }
    if (name != NULL) {
        anchor *named = be_arena_allocate(self->arena, 1, sizeof *named);
        named->name = name;
        (*(anchor **)be_allocated(tsearch(named, &self->anchors, by_name)))->node = node;
    }
    return BE_OK;
}

static be_status build_document(builder *self, const be_node **root) {
    BE_TRY(next_event(self));
    BE_TRY(next_event(self));
    if (self->event.type != YAML_DOCUMENT_START_EVENT) {
        return be_fail_at(&self->here, "the file is empty; a sweep needs `workload` and `sizes`");
    }
    BE_TRY(next_event(self));
    BE_TRY(build(self, 0, root));
    for (;;) { /* a last `---` with nothing after it is harmless */
        BE_TRY(next_event(self));
        const yaml_event_t *event = &self->event;
        if (event->type == YAML_STREAM_END_EVENT) {
            return BE_OK;
        }
        if (event->type != YAML_DOCUMENT_START_EVENT && event->type != YAML_DOCUMENT_END_EVENT &&
            (event->type != YAML_SCALAR_EVENT || event->data.scalar.length > 0)) {
            return be_fail_at(&self->here, "a second document starts; a file holds one sweep");
        }
    }
}

be_status be_yaml_parse(be_arena *arena, const char *file, be_bytes bytes, const be_node **root,
                        const char **text) {
    builder self = {.arena = arena, .here = {.file = file, .weight = 1}, .bytes = bytes};
    yaml_parser_initialize(&self.parser);
    yaml_parser_set_input_string(&self.parser, (const unsigned char *)bytes.bytes, bytes.size);
    const be_status status = build_document(&self, root);
    *text = as_utf8(&self, bytes.size);
    yaml_event_delete(&self.event);
    yaml_parser_delete(&self.parser);
    be_forget_tree(self.anchors);
    return status;
}
