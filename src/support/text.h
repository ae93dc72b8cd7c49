/* Small jobs on text. */
#ifndef BE_SUPPORT_TEXT_H
#define BE_SUPPORT_TEXT_H

#include <stdbool.h>

#include "support/memory.h"

/* Whether two names are the same but for case and for `-`, `_` and spaces. */
bool be_same_name(const char *a, const char *b);

/* The position of `name` among `names` by be_same_name, or `count`. */
size_t be_find_name(const char *name, const char *const *names, size_t count);

/* To follow an unknown name: "did you mean X?" if one is near, or else "choose from X, Y". */
const char *be_suggest(be_arena *arena, const char *name, const char *const *names, size_t count);

bool be_starts_with(const char *text, const char *start);
bool be_ends_with(const char *text, const char *end);
const char *be_after_spaces(const char *text);

/* What a noun ends in after this number: "s" or "". */
const char *be_plural(size_t count);

/* The first place in `text` where `word` is a whole name, as C delimits names; or NULL. */
const char *be_find_word(const char *text, const char *word);

/* `text` with every `old` replaced. */
char *be_replaced(be_arena *arena, const char *text, const char *old, const char *with);

typedef struct {
    const char **items;
    size_t count;
} be_words;

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the count of an array of pointers */
#define BE_WORDS(...)                                                                              \
    ((be_words){(const char *[]){__VA_ARGS__},                                                     \
                sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)})

/* Both lists in a row, as a new one. */
be_words be_extended(be_arena *arena, be_words first, be_words second);
#define BE_ADD_WORDS(arena, words, ...) ((words) = be_extended(arena, words, BE_WORDS(__VA_ARGS__)))
/* The words of a line that has spaces between them. */
be_words be_split_words(be_arena *arena, const char *line);
/* The pieces between any of the `separators`, empty ones too, without spaces before them. */
be_words be_split_at(be_arena *arena, const char *text, const char *separators);
/* The words of a line with a shell's quotes and backslashes, and none of its expansions. The items
 * are NULL if a quote is not closed. */
be_words be_shell_words(be_arena *arena, const char *line);
const char *be_join_words(be_arena *arena, be_words words, const char *separator);

/* Makes another program's output fit for a table, in place: one line of valid UTF-8. */
char *be_one_line(char *text);

/* The first line of `text` that holds `needle`, or NULL. */
char *be_line_with(be_arena *arena, const char *text, const char *needle);

#endif
