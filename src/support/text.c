/* Small jobs on text. */
#include "support/text.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };

static int folded(char character) {
    return character == '-' || character == ' ' ? '_' : tolower((unsigned char)character);
}

bool be_same_name(const char *a, const char *b) {
    for (; *a != '\0' && folded(*a) == folded(*b); a++, b++) {
    }
    return *a == '\0' && *b == '\0';
}

size_t be_find_name(const char *name, const char *const *names, size_t count) {
    size_t i = 0;
    while (i < count && !be_same_name(name, names[i])) {
        i++;
    }
    return i;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t edit_distance(const char *a, const char *b) {
    const size_t length = strnlen(b, LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < LONGEST_COMPARED && a[i] != '\0'; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            const size_t replaced = diagonal + (folded(a[i]) != folded(b[j - 1]));
            diagonal = row[j];
            row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *be_suggest(be_arena *arena, const char *name, const char *const *names, size_t count) {
    const char *nearest = NULL;
    size_t distance = 3 + strnlen(name, LONGEST_COMPARED) / 6;
    for (size_t i = 0; i < count; i++) {
        const size_t candidate = edit_distance(name, names[i]);
        if (candidate < distance) {
            distance = candidate;
            nearest = names[i];
        }
    }
    if (nearest != NULL) {
        return be_arena_format(arena, "did you mean %s?", nearest);
    }
    const char *all = count == 0 ? "there are none" : "choose from";
    for (size_t i = 0; i < least(count, 40); i++) {
        all = be_arena_format(arena, "%s%s %s", all, i > 0 ? "," : "", names[i]);
    }
    return all;
}

bool be_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool be_ends_with(const char *text, const char *end) {
    const size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

char *be_one_line(char *text) {
    size_t left = strlen(text);
    size_t room = left;
    char *from = text;
    char *to = text;
    iconv_t dropping = iconv_open("UTF-8//IGNORE", "UTF-8");
    iconv(dropping, &from, &left, &to, &room);
    iconv_close(dropping);
    while (to > text && isspace((unsigned char)to[-1])) {
        to--;
    }
    *to = '\0';
    for (char *at = text; at < to; at++) {
        if (iscntrl((unsigned char)*at)) {
            *at = ' ';
        }
    }
    return text;
}

char *be_line_with(be_arena *arena, const char *text, const char *needle) {
    const char *start = strstr(text, needle);
    if (start == NULL) {
        return NULL;
    }
    while (start > text && start[-1] != '\n') {
        start--;
    }
    return be_one_line(be_arena_copy(arena, start, strcspn(start, "\n")));
}
