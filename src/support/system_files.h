/* The small text files of /proc and /sys, any of which a kernel or a sandbox may lack. */
#ifndef BE_SUPPORT_SYSTEM_FILES_H
#define BE_SUPPORT_SYSTEM_FILES_H

#include "support/memory.h"

/* The file whose path is `start` and `rest` in a row, or "". */
char *be_system_text(be_arena *arena, const char *start, const char *rest);

/* Number `position`, from 0; NAN if it is missing, or if a word such as "max" comes first. */
double be_number_at(const char *text, int position);

/* What follows `key` and a space, a colon or = at the start of a line, to the end of the text; or
 * "". */
const char *be_text_after(const char *text, const char *key);
double be_number_after(const char *text, const char *key);

/* The same in a file, to the end of the line and without quotes. */
const char *be_system_value(be_arena *arena, const char *path, const char *key);

#endif
