/* Small jobs on text. */
#include "support/text.h"

#include <ctype.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_COMPARED = 64 };
static const char BLANKS[] = " \t\n";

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

const char *be_after_spaces(const char *text) {
    return text + strspn(text, " \t");
}

const char *be_plural(size_t count) {
    return count == 1 ? "" : "s";
}

static bool is_in_name(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

const char *be_find_word(const char *text, const char *word) {
    for (const char *at = text; *word != '\0' && (at = strstr(at, word)) != NULL; at++) {
        if ((at == text || !is_in_name(at[-1])) && !is_in_name(at[strlen(word)])) {
            return at;
        }
    }
    return NULL;
}

char *be_replaced(be_arena *arena, const char *text, const char *old, const char *with) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = be_allocated(open_memstream(&bytes, &size));
    for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old)) {
        fwrite(text, 1, (size_t)(found - text), out);
        fputs(with, out);
    }
    fputs(text, out);
    fclose(out);
    char *result = be_arena_copy(arena, bytes, size);
    free(bytes);
    return result;
}

be_words be_extended(be_arena *arena, be_words first, be_words second) {
    const size_t count = first.count + second.count;
    const be_words both = {be_arena_allocate(arena, count, sizeof(char *)), count};
    for (size_t i = 0; i < count; i++) {
        both.items[i] = i < first.count ? first.items[i] : second.items[i - first.count];
    }
    return both;
}

be_words be_split_words(be_arena *arena, const char *line) {
    be_words words = {be_arena_allocate(arena, strlen(line) / 2 + 1, sizeof(char *)), 0};
    char *rest = be_arena_text(arena, line);
    for (const char *word; (word = strtok_r(rest, BLANKS, &rest)) != NULL;) {
        words.items[words.count++] = word;
    }
    return words;
}

be_words be_split_at(be_arena *arena, const char *text, const char *separators) {
    be_words pieces = {be_arena_allocate(arena, strlen(text) + 1, sizeof(char *)), 0};
    char *rest = be_arena_text(arena, text);
    for (const char *piece; (piece = strsep(&rest, separators)) != NULL;) {
        pieces.items[pieces.count++] = piece + strspn(piece, " ");
    }
    return pieces;
}

/* Copies one word without its quotes, and returns where it ends; NULL if a quote is left open. */
static const char *unquote(const char *at, char *word) {
    char quote = '\0';
    for (; *at != '\0' && (quote != '\0' || strchr(BLANKS, *at) == NULL); at++) {
        const bool escapes = *at == '\\' && at[1] != '\0' && quote != '\'' &&
                             (quote == '\0' || strchr("\"\\$`", at[1]) != NULL);
        if (escapes) {
            *word++ = *++at;
        } else if (*at == quote) {
            quote = '\0';
        } else if (quote == '\0' && (*at == '"' || *at == '\'')) {
            quote = *at;
        } else {
            *word++ = *at;
        }
    }
    return quote == '\0' ? at : NULL;
}

be_words be_shell_words(be_arena *arena, const char *line) {
    be_words words = {be_arena_allocate(arena, strlen(line) / 2 + 1, sizeof(char *)), 0};
    char *room = be_arena_allocate(arena, strlen(line) + 1, 1);
    while (line != NULL && *(line += strspn(line, BLANKS)) != '\0') {
        line = unquote(line, room);
        words.items[words.count++] = room;
        room += strlen(room) + 1;
    }
    return line != NULL ? words : (be_words){0};
}

const char *be_join_words(be_arena *arena, be_words words, const char *separator) {
    const char *text = "";
    for (size_t i = 0; i < words.count; i++) {
        text = be_arena_format(arena, "%s%s%s", text, i > 0 ? separator : "", words.items[i]);
    }
    return text;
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
