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

/* Makes another program's output fit for a table, in place: one line of valid UTF-8. */
char *be_one_line(char *text);

/* The first line of `text` that holds `needle`, or NULL. */
char *be_line_with(be_arena *arena, const char *text, const char *needle);

#endif
