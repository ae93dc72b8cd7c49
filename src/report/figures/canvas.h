/* One figure's gnuplot script and data, laid out from the top down. Every text gets room of its
 * own here, as gnuplot's automatic layout would let long names run into each other. */
#ifndef BE_REPORT_FIGURES_CANVAS_H
#define BE_REPORT_FIGURES_CANVAS_H

#include <stdbool.h>
#include <stdio.h>

#include "support/memory.h"

/* In points: one column of a two-column paper, and both. */
#define BE_COLUMN_PT 246.0
#define BE_TWO_COLUMNS_PT 506.0
#define BE_EDGE_PT 3.0
#define BE_FONT_PT 7.0
#define BE_LINE_PT 9.5

/* The colours, markers and dashes that the style defines. */
enum { BE_PENS = 14, BE_DASHES = 6 };

/* A zeroed one is one column wide, and has its title and notes on it. */
typedef struct {
    bool wide; /* two columns */
    bool bare; /* for a manuscript, which sets the caption itself */
} be_page;

typedef struct {
    const char *name; /* of its files, without an ending */
    const char *title;
    const char *caption; /* all that a bare figure leaves out */
    const char *drawing, *data;
    double width_pt, height_pt;
} be_figure;

typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} be_canvas_text;

typedef struct {
    be_arena *arena;
    be_canvas_text script, data;
    be_page page;
    const char *title, *notes;
    double left_pt, right_pt; /* the part of the page's width that is being drawn on */
    double top_pt;            /* where the free room starts */
    size_t blocks;            /* in the data so far */
    const char *plot;         /* the open frame's plot command, which must follow its texts */
} be_canvas;

/* The canvas must stay where it is until it is closed. */
void be_canvas_open(be_canvas *canvas, be_arena *arena, be_page page, const char *title,
                    const char *subtitle);
be_figure be_canvas_close(be_canvas *canvas, const char *name);

/* Goes on in part `index` of `count` equal parts of the page's width. */
void be_use_strip(be_canvas *canvas, size_t index, size_t count);
/* Where a frame ends, leaving room for half of the last tic's label. */
double be_frame_end_pt(const be_canvas *canvas);

/* The whole script, for an `image` of png, pdf or svg. */
const char *be_figure_script(be_arena *arena, const be_figure *figure, const char *image);

/* Appends to the script. Users' text must go through the functions below instead. */
void be_script(be_canvas *canvas, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* An estimate, on the wide side, at the usual size. */
double be_text_pt(const char *text);
const char *be_fit_text(be_arena *arena, const char *text, double width_pt);

/* `options` are gnuplot's, such as "right". `y_pt` is the middle of the line. */
void be_put_text(be_canvas *canvas, const char *text, double x_pt, double y_pt,
                 const char *options);

/* Each takes the next lines of the page, and wraps. A bare figure keeps notes for its caption. */
void be_put_line(be_canvas *canvas, const char *text);
void be_put_note(be_canvas *canvas, const char *text);

typedef struct {
    const char *label;
    const char *line;  /* gnuplot's options for a line, or NULL */
    const char *point; /* for a marker, or NULL */
    const char *fill;  /* a colour for a box, or NULL */
} be_key_entry;

/* Takes the next lines, in as many columns as fit. */
void be_put_key(be_canvas *canvas, const be_key_entry *entries, size_t count);

/* Starts a block of data, and returns its index. Write its rows to canvas->data.stream. */
size_t be_open_block(be_canvas *canvas, const char *label, const char *columns);

/* Takes the next `height_pt` for the inside of a plot, between two distances from the left. */
void be_open_frame(be_canvas *canvas, double left_pt, double right_pt, double height_pt);
/* Draws a block in that frame; the format continues "plot data index N". */
void be_plot_block(be_canvas *canvas, size_t block, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
