/* Quoting for terminals, Markdown, HTML, LaTeX, CSV and gnuplot. */
#include "report/escape.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "support/text.h"

typedef struct {
    uint32_t code;
    const char *bytes; /* what to write for it */
    size_t size;
    const char *next;
} character;

static character first_of(const char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const character invalid = {0xFFFD, "\xEF\xBF\xBD", 3, text + 1};
    const unsigned char lead = (unsigned char)text[0];
    if ((lead >= 0x80 && lead < 0xC0) || lead >= 0xF8) {
        return invalid;
    }
    const size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t code = size == 1 ? lead : lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (((unsigned char)text[i] & 0xC0) != 0x80) {
            return invalid;
        }
        code = code << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    if (code < least[size] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ||
        code == 0xFFFE || code == 0xFFFF) {
        return invalid;
    }
    const bool control = code < ' ' || (code >= 0x7F && code < 0xA0);
    return control ? (character){' ', " ", 1, text + size}
                   : (character){code, text, size, text + size};
}

static bool among(character c, const char *set) {
    return c.code < 0x80 && strchr(set, (int)c.code) != NULL;
}

static void put(FILE *out, character c) {
    for (size_t i = 0; i < c.size; i++) {
        putc_unlocked(c.bytes[i], out);
    }
}

/* `replacements` has an entry for each ASCII character, NULL for one that stands for itself. */
static void put_replaced(FILE *out, character c, const char *const *replacements) {
    if (c.code < 0x80 && replacements[c.code] != NULL) {
        fputs(replacements[c.code], out);
    } else {
        put(out, c);
    }
}

void be_write_plain(FILE *out, const char *text) {
    for (; *text != '\0'; text = first_of(text).next) {
        put(out, first_of(text));
    }
}

void be_write_markdown(FILE *out, const char *text) {
    /* A leading "- " or "1. " would open a list. */
    const char *after_digits = text + strspn(text, "0123456789");
    const bool numbered = after_digits > text && *after_digits != '\0' && after_digits[1] == ' ';
    for (const char *at = text; *at != '\0'; at = first_of(at).next) {
        const character c = first_of(at);
        /* Within a word an underscore means nothing, and most variants' names have one. */
        const bool inner = c.code == '_' && at > text && isalnum((unsigned char)at[-1]) &&
                           isalnum((unsigned char)at[1]);
        const bool opens = (at == text && among(c, "-+=") && !isdigit((unsigned char)at[1])) ||
                           (numbered && at == after_digits && among(c, ".)"));
        if (opens || (among(c, "\\`*_[]<>|#&~$") && !inner)) {
            putc('\\', out);
        }
        put(out, c);
    }
}

void be_write_html(FILE *out, const char *text) {
    static const char *const entities[0x80] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    for (; *text != '\0'; text = first_of(text).next) {
        put_replaced(out, first_of(text), entities);
    }
}

/* pdflatex stops at a character that its fonts lack; this prints the code point instead. */
const char be_latex_macros[] =
    "\\providecommand{\\bechar}[2]{\\ifdefined\\Umathcode#1\\else"
    "\\ifcsname u8:\\detokenize{#1}\\endcsname#1\\else{[U+#2]}\\fi\\fi}\n";

void be_write_latex(FILE *out, const char *text) {
    /* A row that started with a bare [ or * would be read as an argument of the \\ before it. */
    static const char *const commands[0x80] = {['#'] = "\\#",
                                               ['$'] = "\\$",
                                               ['%'] = "\\%",
                                               ['&'] = "\\&",
                                               ['_'] = "\\_",
                                               ['{'] = "\\{",
                                               ['}'] = "\\}",
                                               ['['] = "{[}",
                                               [']'] = "{]}",
                                               ['*'] = "{*}",
                                               ['\\'] = "\\textbackslash{}",
                                               ['^'] = "\\textasciicircum{}",
                                               ['~'] = "\\textasciitilde{}",
                                               ['<'] = "\\textless{}",
                                               ['>'] = "\\textgreater{}",
                                               ['|'] = "\\textbar{}",
                                               ['"'] = "\\textquotedbl{}",
                                               ['`'] = "\\textasciigrave{}",
                                               ['\''] = "\\textquotesingle{}"};
    for (; *text != '\0'; text = first_of(text).next) {
        const character c = first_of(text);
        if (c.code >= 0x80) {
            fprintf(out, "\\bechar{%.*s}{%04X}", (int)c.size, c.bytes, (unsigned)c.code);
            continue;
        }
        put_replaced(out, c, commands);
        if (among(c, "-,") && *c.next == *text) {
            fputs("{}", out); /* no ligature */
        }
    }
}

void be_write_csv(FILE *out, const char *text) {
    static const char *const doubled[0x80] = {['"'] = "\"\""};
    const char *start = text;
    while (*start != '\0' && first_of(start).code == ' ') {
        start = first_of(start).next;
    }
    const bool formula = *start != '\0' && strchr("=+-@", *start) != NULL;
    const char *quote = strpbrk(text, ",;\"") != NULL ? "\"" : "";
    fputs(quote, out);
    fputs(formula ? "'" : "", out);
    for (; *text != '\0'; text = first_of(text).next) {
        put_replaced(out, first_of(text), doubled);
    }
    fputs(quote, out);
}

void be_write_gnuplot(FILE *out, const char *text) {
    putc('"', out);
    for (; *text != '\0'; text = first_of(text).next) {
        const character c = first_of(text);
        /* Backticks run commands even inside quotes, and @ starts a macro. Octal serves only from
         * \100 up: versions 5 and 6 disagree on how many digits follow a leading 0. */
        if (among(c, "`@\\")) {
            fprintf(out, "\\%o", (unsigned)c.code);
        } else {
            fputs(c.code == '"' ? "\\" : "", out);
            put(out, c);
        }
        /* gnuplot 6 expands \U+ in any label, and these other two reach an SVG as markup.
         * An invisible word joiner breaks each up. */
        if (be_starts_with(text, "\\U+") || be_starts_with(text, "&#x") ||
            be_starts_with(text, "]]>")) {
            fputs("\u2060", out);
        }
    }
    putc('"', out);
}

/* wcwidth needs a locale. These are the combining accents, and the main East Asian and emoji
 * blocks. */
static size_t width_of(character c) {
    const uint32_t code = c.code;
    if (code >= 0x300 && code < 0x370) {
        return 0;
    }
    const bool wide = (code >= 0x2E80 && code < 0xA4D0) || (code >= 0xAC00 && code < 0xD7A4) ||
                      (code >= 0xFF01 && code < 0xFF61) || (code >= 0x1F300 && code < 0x3FFFE);
    return wide ? 2 : 1;
}

size_t be_text_width(const char *text) {
    size_t width = 0;
    for (; *text != '\0'; text = first_of(text).next) {
        width += width_of(first_of(text));
    }
    return width;
}

/* The end of the longest start that fits, which has at least one character. */
static const char *fitting_end(const char *text, size_t width) {
    const char *at = text;
    for (size_t used = 0; *at != '\0'; at = first_of(at).next) {
        used += width_of(first_of(at));
        if (used > width && at > text) {
            break;
        }
    }
    return at;
}

size_t be_fitting_bytes(const char *text, size_t width) {
    const char *end = fitting_end(text, width);
    const char *space = end;
    while (space > text && *space != ' ' && *space != '\0') {
        space--;
    }
    return (size_t)((space > text ? space : end) - text);
}

const char *be_shorten(be_arena *arena, const char *text, size_t width) {
    const size_t whole = be_text_width(text);
    if (whole <= width || width < 6) {
        return text;
    }
    const size_t kept = width - 2;
    const char *head_end = fitting_end(text, kept / 2);
    const char *tail = fitting_end(text, whole - (kept - kept / 2));
    return be_arena_format(arena, "%.*s..%s", (int)(head_end - text), text, tail);
}
