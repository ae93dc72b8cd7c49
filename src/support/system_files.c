/* Finds numbers and values in the kernel's files. */
#include "support/system_files.h"

#include <math.h>
#include <string.h>

#include "support/file.h"
#include "support/text.h"

enum { LONGEST_FILE = 1 << 22 };

char *be_system_text(be_arena *arena, const char *start, const char *rest) {
    be_bytes file = {0};
    const char *path = be_arena_format(arena, "%s%s", start, rest);
    /* Looking first leaves be_last_error() alone. */
    return be_file_exists(path) && be_file_read(arena, path, LONGEST_FILE, &file) == BE_OK
               ? file.bytes
               : be_arena_text(arena, "");
}

double be_number_at(const char *text, int position) {
    for (char *end = NULL;; text = end) {
        const double value = strtod(text, &end);
        if (end == text || position-- == 0) {
            return end == text ? NAN : value;
        }
    }
}

const char *be_text_after(const char *text, const char *key) {
    for (; *text != '\0'; text += *text == '\n') {
        const size_t gap = be_starts_with(text, key) ? strspn(text + strlen(key), " \t:=\"") : 0;
        if (gap > 0) {
            return text + strlen(key) + gap;
        }
        text += strcspn(text, "\n");
    }
    return "";
}

double be_number_after(const char *text, const char *key) {
    return be_number_at(be_text_after(text, key), 0);
}

const char *be_system_value(be_arena *arena, const char *path, const char *key) {
    const char *value = be_text_after(be_system_text(arena, path, ""), key);
    return be_arena_copy(arena, value, strcspn(value, "\"\n"));
}
