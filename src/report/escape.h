/* Writes users' text so that each language shows it as typed and never runs it.
 * Control characters become spaces, and bytes that are not UTF-8 become U+FFFD. */
#ifndef BE_REPORT_ESCAPE_H
#define BE_REPORT_ESCAPE_H

#include <stdio.h>

#include "support/memory.h"

typedef void be_escape(FILE *out, const char *text);

void be_write_plain(FILE *out, const char *text);
void be_write_markdown(FILE *out, const char *text);
void be_write_html(FILE *out, const char *text);
/* Needs be_latex_macros to have been written before it. */
void be_write_latex(FILE *out, const char *text);
extern const char be_latex_macros[];
/* One field, quoted if it must be, which no spreadsheet takes for a formula. */
void be_write_csv(FILE *out, const char *text);
/* With its quotes, for a terminal that is `noenhanced`. */
void be_write_gnuplot(FILE *out, const char *text);

/* What `write` would write. */
const char *be_escaped(be_arena *arena, be_escape *write, const char *text);

/* A stream into memory. It must stay where it is until it is closed. */
typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} be_text_stream;

FILE *be_open_text(be_text_stream *text);
const char *be_close_text(be_text_stream *text, be_arena *arena);

/* The columns that the text takes on a terminal. */
size_t be_text_width(const char *text);

/* The bytes of the longest start of `text` that fits `width` columns, ending between words if it
 * can. Above 0 for any text but "". */
size_t be_fitting_bytes(const char *text, size_t width);

/* Those bytes as a text. Moves `*text` to the start of the next line. */
const char *be_take_line(be_arena *arena, const char **text, size_t width);

/* `text`, with its middle replaced by dots if it is wider than `width`. */
const char *be_shorten(be_arena *arena, const char *text, size_t width);

#endif
