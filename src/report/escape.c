/* Quoting for terminals, Markdown, HTML, LaTeX, CSV and gnuplot. */
#include "report/escape.h"

#include <ctype.h>
#include <locale.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "support/text.h"

typedef struct {
    wchar_t code;
    const char *bytes; /* what to write for it */
    size_t size, width;
} character;

/* Moves `*text` past its first character. Text is UTF-8, whatever the user's locale is. */
static character take(const char **text) {
    static locale_t utf8;
    utf8 = utf8 != NULL ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    const locale_t before = uselocale(utf8);
    character c = {.bytes = *text};
    c.size = mbrtowc(&c.code, *text, strnlen(*text, 4), &(mbstate_t){0});
    /* XML, and so an SVG, may not hold the codes that Unicode rules out. */
    if (c.size > 4 || c.code > 0x10FFFF || c.code == 0xFFFE || c.code == 0xFFFF) {
        *text += 1;
        c = (character){0xFFFD, "\uFFFD", 3, 1};
    } else {
        *text += c.size;
        c.width = (size_t)abs(wcwidth(c.code)); /* -1 for one that is newer than the library */
        c = iswcntrl((wint_t)c.code) ? (character){' ', " ", 1, 1} : c;
    }
    uselocale(before);
    return c;
}

static bool among(character c, const char *set) {
    return c.code < 0x80 && strchr(set, (int)c.code) != NULL;
}

/* `replacements` has an entry for each ASCII character, NULL for one that stands for itself. */
static void put(FILE *out, character c, const char *const *replacements) {
    if (replacements != NULL && c.code < 0x80 && replacements[c.code] != NULL) {
        fputs(replacements[c.code], out);
    } else {
        fwrite(c.bytes, 1, c.size, out);
    }
}

static void put_all(FILE *out, const char *text, const char *const *replacements) {
    while (*text != '\0') {
        put(out, take(&text), replacements);
    }
}

void be_write_plain(FILE *out, const char *text) {
    put_all(out, text, NULL);
}

void be_write_markdown(FILE *out, const char *text) {
    /* A leading "- " or "1. " would open a list. */
    const char *after_digits = text + strspn(text, "0123456789");
    const bool numbered = after_digits > text && *after_digits != '\0' && after_digits[1] == ' ';
    for (const char *at = text, *rest = text; *at != '\0'; at = rest) {
        const character c = take(&rest);
        /* Within a word an underscore means nothing, and most variants' names have one. */
        const bool inner = c.code == '_' && at > text && isalnum((unsigned char)at[-1]) &&
                           isalnum((unsigned char)at[1]);
        const bool opens = (at == text && among(c, "-+=") && !isdigit((unsigned char)at[1])) ||
                           (numbered && at == after_digits && among(c, ".)"));
        if (opens || (among(c, "\\`*_[]<>|#&~$") && !inner)) {
            putc('\\', out);
        }
        put(out, c, NULL);
    }
}

void be_write_html(FILE *out, const char *text) {
    static const char *const entities[0x80] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    put_all(out, text, entities);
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
    while (*text != '\0') {
        const character c = take(&text);
        if (c.code >= 0x80) {
            fprintf(out, "\\bechar{%.*s}{%04X}", (int)c.size, c.bytes, (unsigned)c.code);
            continue;
        }
        put(out, c, commands);
        if (among(c, "-,") && *text == *c.bytes) {
            fputs("{}", out); /* no ligature */
        }
    }
}

void be_write_csv(FILE *out, const char *text) {
    static const char *const doubled[0x80] = {['"'] = "\"\""};
    character first = {.code = ' '};
    for (const char *rest = text; first.code == ' ' && *rest != '\0';) {
        first = take(&rest);
    }
    const char *quote = strpbrk(text, ",;\"") != NULL ? "\"" : "";
    fprintf(out, "%s%s", quote, among(first, "=+-@") ? "'" : "");
    put_all(out, text, doubled);
    fputs(quote, out);
}

void be_write_gnuplot(FILE *out, const char *text) {
    /* Backticks run commands even inside quotes, and @ starts a macro. Octal serves only from
     * \100 up: versions 5 and 6 disagree on how many digits follow a leading 0. */
    static const char *const escapes[0x80] = {
        ['`'] = "\\140", ['@'] = "\\100", ['\\'] = "\\134", ['"'] = "\\\""};
    putc('"', out);
    while (*text != '\0') {
        /* gnuplot 6 expands \U+ in any label, and these other two reach an SVG as markup.
         * An invisible word joiner breaks each up. */
        const bool is_markup = be_starts_with(text, "\\U+") || be_starts_with(text, "&#x") ||
                               be_starts_with(text, "]]>");
        put(out, take(&text), escapes);
        fputs(is_markup ? "\u2060" : "", out);
    }
    putc('"', out);
}

FILE *be_open_text(be_text_stream *text) {
    return text->stream = be_allocated(open_memstream(&text->bytes, &text->size));
}

const char *be_close_text(be_text_stream *text, be_arena *arena) {
    fclose(text->stream);
    const char *copy = be_arena_copy(arena, be_allocated(text->bytes), text->size);
    free(text->bytes);
    return copy;
}

const char *be_escaped(be_arena *arena, be_escape *write, const char *text) {
    be_text_stream escaped;
    write(be_open_text(&escaped), text);
    return be_close_text(&escaped, arena);
}

size_t be_text_width(const char *text) {
    size_t width = 0;
    while (*text != '\0') {
        width += take(&text).width;
    }
    return width;
}

/* The end of the longest start that fits, which has at least one character. */
static const char *fitting_end(const char *text, size_t width) {
    const char *end = text;
    size_t used = 0;
    for (const char *rest = text; *end != '\0'; end = rest) {
        used += take(&rest).width;
        if (used > width && end > text) {
            break;
        }
    }
    return end;
}

size_t be_fitting_bytes(const char *text, size_t width) {
    const char *end = fitting_end(text, width);
    const char *space = end;
    while (space > text && *space != ' ' && *space != '\0') {
        space--;
    }
    return (size_t)((space > text ? space : end) - text);
}

const char *be_take_line(be_arena *arena, const char **text, size_t width) {
    const size_t bytes = be_fitting_bytes(*text, width);
    const char *line = be_arena_copy(arena, *text, bytes);
    *text += bytes + strspn(*text + bytes, " ");
    return line;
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
