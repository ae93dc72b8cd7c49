/* Writes texts, keys, frames and data blocks as gnuplot commands. */
#include "report/figures/canvas.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "support/text.h"

enum { MOST_LINES = 12, MOST_NOTE_LINES = 100 };

static const double TITLE_PT = 8.5;
static const double NOTE_PT = 6;
static const double KEY_SAMPLE_PT = 16;
static const double KEY_GAP_PT = 4;

void be_script(be_canvas *canvas, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(canvas->script.stream, format, arguments);
    va_end(arguments);
}

/* From the widths of DejaVu Sans, which is wider than the fonts that may stand in for it. */
static double character_em(unsigned char byte) {
    if (byte >= 0x80) {
        return byte < 0xC0 ? 0 : byte < 0xE0 ? 0.8 : byte < 0xE3 ? 0.7 : 1.1;
    }
    if (strchr(" iIjl.,:;'|/\\", byte) != NULL) {
        return 0.33;
    }
    if (strchr("ftr()[]-!", byte) != NULL) {
        return 0.41;
    }
    if (strchr("mwMW@%", byte) != NULL) {
        return 0.98;
    }
    return byte == '_' ? 0.5 : isupper(byte) ? 0.74 : isalnum(byte) ? 0.64 : 0.84;
}

static double start_em(const char *text, size_t bytes) {
    double width = 0;
    for (size_t i = 0; i < bytes; i++) {
        width += character_em((unsigned char)text[i]);
    }
    return width;
}

double be_text_pt(const char *text) {
    return BE_FONT_PT * start_em(text, strlen(text));
}

const char *be_fit_text(be_arena *arena, const char *text, double width_pt) {
    const char *fitted = text;
    size_t width = (size_t)fmin((double)be_text_width(text), 3 * width_pt / BE_FONT_PT);
    for (; width >= 6 && be_text_pt(fitted) > width_pt; width--) {
        fitted = be_shorten(arena, text, width);
    }
    return fitted;
}

void be_put_text(be_canvas *canvas, const char *text, double x_pt, double y_pt,
                 const char *options) {
    be_script(canvas, "set label %s at screen X(%.1f), Y(%.1f) front%s\n",
              be_escaped(canvas->arena, be_write_gnuplot, text), x_pt, y_pt,
              be_enclose(canvas->arena, " ", options, ""));
}

static void put_wrapped(be_canvas *canvas, const char *text, double size_pt, size_t most_lines,
                        const char *options) {
    const double left_pt = canvas->left_pt + BE_EDGE_PT;
    const double room_em = (canvas->right_pt - BE_EDGE_PT - left_pt) / size_pt;
    for (size_t line = 1; *text != '\0'; line++) {
        size_t width = (size_t)(3 * room_em);
        while (start_em(text, be_fitting_bytes(text, width)) > room_em) {
            width--;
        }
        const char *piece =
            be_take_line(canvas->arena, &text, line < most_lines ? width : SIZE_MAX);
        if (line == most_lines) {
            piece = be_fit_text(canvas->arena, piece, room_em * BE_FONT_PT);
        }
        be_put_text(canvas, piece, left_pt, canvas->top_pt + 0.65 * size_pt, options);
        canvas->top_pt += 1.3 * size_pt;
    }
}

void be_put_line(be_canvas *canvas, const char *text) {
    put_wrapped(canvas, text, BE_FONT_PT, MOST_LINES, "");
}

void be_put_note(be_canvas *canvas, const char *text) {
    const bool unended = text[0] != '\0' && !be_ends_with(text, ".");
    canvas->notes = be_join(canvas->arena, canvas->notes, " ",
                            be_join(canvas->arena, text, "", unended ? "." : ""));
    put_wrapped(canvas, canvas->page.bare ? "" : text, NOTE_PT, MOST_NOTE_LINES,
                be_arena_format(canvas->arena, "font font_of(%g) tc rgb faint_ink", NOTE_PT));
}

void be_add_sentence(be_sentences *sentences, const char *sentence) {
    bool is_new = sentence[0] != '\0';
    for (size_t i = 0; i < sentences->count; i++) {
        is_new &= strcmp(sentences->items[i], sentence) != 0;
    }
    if (is_new) {
        BE_PUSH(*sentences, sentence);
    }
}

void be_remark(be_canvas *canvas, const char *sentence) {
    be_add_sentence(&canvas->remarks, sentence);
}

void be_show_case(be_canvas *canvas, const be_measured *entry) {
    BE_PUSH(canvas->cases, entry);
}

void be_put_remarks(be_canvas *canvas) {
    const be_words remarks = {canvas->remarks.items, canvas->remarks.count};
    be_put_note(canvas, be_join_words(canvas->arena, remarks, " "));
    canvas->remarks.count = 0;
}

static void put_sample(be_canvas *canvas, const be_key_entry *entry, double x, double y) {
    if (entry->line != NULL) {
        be_script(canvas,
                  "set arrow from screen X(%.1f), Y(%.1f) to screen X(%.1f), Y(%.1f) nohead %s\n",
                  x, y, x + KEY_SAMPLE_PT, y, entry->line);
    }
    if (entry->point != NULL) {
        be_put_text(canvas, "", x + KEY_SAMPLE_PT / 2, y,
                    be_arena_format(canvas->arena, "point %s", entry->point));
    }
    if (entry->fill != NULL) {
        be_script(canvas,
                  "set object rectangle from screen X(%.1f), Y(%.1f) to screen X(%.1f), Y(%.1f) "
                  "noclip fc rgb %s fs solid border rgb faint_ink\n",
                  x + 4, y + 3, x + KEY_SAMPLE_PT, y - 3, entry->fill);
    }
}

static double column_pt(const be_key_entry *entries, size_t count, size_t first, size_t rows) {
    double widest_pt = 0;
    for (size_t i = first; i < count && i < first + rows; i++) {
        widest_pt = fmax(widest_pt, be_text_pt(entries[i].label));
    }
    return KEY_SAMPLE_PT + widest_pt + 2 * KEY_GAP_PT;
}

static double key_pt(const be_key_entry *entries, size_t count, size_t rows) {
    double width_pt = 0;
    for (size_t first = 0; first < count; first += rows) {
        width_pt += column_pt(entries, count, first, rows);
    }
    return width_pt;
}

void be_put_key(be_canvas *canvas, const be_key_entry *entries, size_t count) {
    const double room_pt = canvas->right_pt - canvas->left_pt - 2 * BE_EDGE_PT;
    const double label_at = KEY_SAMPLE_PT + KEY_GAP_PT;
    size_t rows = count > 0;
    while (rows < count && key_pt(entries, count, rows) - KEY_GAP_PT > room_pt) {
        rows++;
    }
    /* Columns stand a little further apart where there is room. */
    const double spare_pt = (room_pt - key_pt(entries, count, rows)) * (double)rows / (double)count;
    double x = canvas->left_pt + BE_EDGE_PT;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && i % rows == 0) {
            x += column_pt(entries, count, i - rows, rows) + fmax(0, fmin(spare_pt, KEY_SAMPLE_PT));
        }
        const double y = canvas->top_pt + ((double)(i % rows) + 0.5) * BE_LINE_PT;
        put_sample(canvas, &entries[i], x, y);
        be_put_text(canvas, be_fit_text(canvas->arena, entries[i].label, room_pt - label_at),
                    x + label_at, y, "");
    }
    canvas->top_pt += (double)rows * BE_LINE_PT + 4;
}

void be_open_block(be_canvas *canvas, const char *label, const char *columns) {
    fprintf(canvas->data.stream, "%s# index %zu: %s\n# %s\n", canvas->blocks > 0 ? "\n\n" : "",
            canvas->blocks, be_escaped(canvas->arena, be_write_plain, label), columns);
    canvas->blocks++;
}

void be_put_estimate(be_canvas *canvas, double place, be_estimate estimate) {
    fprintf(canvas->data.stream, "%.9g %.6g %.6g %.6g\n", place, estimate.value,
            fmin(estimate.low, estimate.value), fmax(estimate.high, estimate.value));
}

/* A plot command draws the texts set before it, and the last frame also owns the notes below it.
 * So each command waits until the next frame opens or the canvas closes. */
static void flush_plot(be_canvas *canvas) {
    if (canvas->plot != NULL) {
        be_script(canvas, "%s\nunset label; unset arrow; unset object\n", canvas->plot);
    }
    canvas->plot = NULL;
}

void be_open_frame(be_canvas *canvas, double left_pt, double right_pt, double height_pt) {
    flush_plot(canvas);
    be_script(canvas, "set lmargin at screen X(%.1f); set rmargin at screen X(%.1f)\n", left_pt,
              right_pt);
    be_script(canvas, "set tmargin at screen Y(%.1f); set bmargin at screen Y(%.1f)\n",
              canvas->top_pt, canvas->top_pt + height_pt);
    canvas->frame = (be_frame){left_pt, right_pt, canvas->top_pt, height_pt, 0};
    canvas->top_pt += height_pt;
}

void be_open_rows(be_canvas *canvas, double left_pt, double right_pt, size_t rows, double row_pt) {
    be_open_frame(canvas, left_pt, right_pt, (double)rows * row_pt);
    canvas->frame.row_pt = row_pt;
    be_script(canvas, "set yrange [%g:-0.5]; unset ytics\n", (double)rows - 0.5);
}

double be_row_middle_pt(const be_canvas *canvas, size_t row) {
    return canvas->frame.top_pt + ((double)row + 0.5) * canvas->frame.row_pt;
}

void be_put_row_label(be_canvas *canvas, size_t row, const char *text, double width_pt) {
    be_put_text(canvas, be_fit_text(canvas->arena, text, width_pt), canvas->frame.left_pt - 3,
                be_row_middle_pt(canvas, row), "right");
}

void be_plot_block(be_canvas *canvas, const char *format, ...) {
    char clause[256]; /* our own words only */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(clause, sizeof clause, format, arguments);
    va_end(arguments);
    const bool first = canvas->plot == NULL;
    canvas->plot =
        be_arena_format(canvas->arena, "%s%s data index %zu %s", first ? "plot" : canvas->plot,
                        first ? "" : ", \\\n    ", canvas->blocks - 1, clause);
}

void be_plot_segments(be_canvas *canvas, size_t index, const char *fill) {
    be_plot_block(canvas,
                  "using %zu:1:%zu:%zu:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border "
                  "rgb faint_ink lw 0.6 fc rgb %s",
                  index + 2, index + 2, index + 3, fill);
}

static double width_of(be_page page) {
    return page.wide ? BE_TWO_COLUMNS_PT : BE_COLUMN_PT;
}

void be_use_strip(be_canvas *canvas, size_t index, size_t count) {
    const double strip_pt = width_of(canvas->page) / (double)count;
    canvas->left_pt = (double)index * strip_pt;
    canvas->right_pt = canvas->left_pt + strip_pt;
}

double be_frame_end_pt(const be_canvas *canvas) {
    return canvas->right_pt - 12;
}

static const char *followed(be_arena *arena, const char *title, const char *mark,
                            const char *rest) {
    return be_join(arena, title, be_ends_with(title, "?") ? " " : mark, rest);
}

be_canvas *be_canvas_open(be_arena *arena, be_page page, const char *title, const char *subtitle) {
    be_canvas *canvas = be_arena_allocate(arena, 1, sizeof *canvas);
    *canvas = (be_canvas){arena,
                          .page = page,
                          .title = followed(arena, title, ": ", subtitle),
                          .notes = "",
                          .right_pt = width_of(page),
                          .top_pt = BE_EDGE_PT};
    be_open_text(&canvas->script);
    be_open_text(&canvas->data);
    if (!page.bare) {
        put_wrapped(canvas, title, TITLE_PT, MOST_LINES,
                    be_arena_format(arena, "font font_of(%g)", TITLE_PT));
        canvas->top_pt += 3;
        be_put_line(canvas, subtitle);
        canvas->top_pt += 4;
    }
    return canvas;
}

be_figure be_canvas_close(be_canvas *canvas, const char *name) {
    flush_plot(canvas);
    free(canvas->remarks.items);
    free(canvas->cases.items);
    return (be_figure){.name = name,
                       .title = canvas->title,
                       .caption = followed(canvas->arena, canvas->title, ". ", canvas->notes),
                       .drawing = be_close_text(&canvas->script, canvas->arena),
                       .data = be_close_text(&canvas->data, canvas->arena),
                       .width_pt = width_of(canvas->page),
                       .height_pt = ceil(canvas->top_pt + BE_EDGE_PT)};
}
