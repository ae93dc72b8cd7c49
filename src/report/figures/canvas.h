/* One figure's gnuplot script and data, laid out from the top down. Every text gets room of its
 * own here, as gnuplot's automatic layout would let long names run into each other. */
#ifndef BE_REPORT_FIGURES_CANVAS_H
#define BE_REPORT_FIGURES_CANVAS_H

#include <stdbool.h>

#include "report/escape.h"
#include "report/words.h"

/* In points: one column of a two-column paper, and both. */
#define BE_COLUMN_PT 246.0
#define BE_TWO_COLUMNS_PT 506.0
#define BE_EDGE_PT 3.0
#define BE_FONT_PT 7.0
#define BE_LINE_PT 9.5
#define BE_SMALL_SCALE (6 / BE_FONT_PT) /* of a text in font_of(6) */

/* The markers and dashes that the style defines. Its first BE_PENS colours are all unlike. */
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

/* The inside of a plot. */
typedef struct {
    double left_pt, right_pt, top_pt, height_pt, row_pt;
} be_frame;

typedef struct {
    be_arena *arena;
    be_text_stream script, data;
    be_page page;
    const char *title, *notes;
    be_sentences remarks;
    /* What is drawn, and so which warnings bear on it. No cases stands for all of the tracks'. */
    BE_LIST(const be_measured *) cases;
    bool shows_copies, shows_break_even;
    double left_pt, right_pt; /* the strip of the page's width that is being drawn on */
    double top_pt;            /* where the free room starts */
    be_frame frame;           /* the one that is open */
    size_t blocks;            /* in the data so far */
    const char *plot;         /* the open frame's plot command, which must follow its texts */
} be_canvas;

be_canvas *be_canvas_open(be_arena *arena, be_page page, const char *title, const char *subtitle);
be_figure be_canvas_close(be_canvas *canvas, const char *name);

void be_show_case(be_canvas *canvas, const be_measured *entry);

/* Goes on in strip `index` of `count` equal strips of the page's width. */
void be_use_strip(be_canvas *canvas, size_t index, size_t count);
/* Where a frame ends, leaving room for half of the last tic's label. */
double be_frame_end_pt(const be_canvas *canvas);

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

/* Appends a sentence, unless it is "" or is there already. */
void be_add_sentence(be_sentences *sentences, const char *sentence);
/* Keeps a sentence on how to read the figure, for the one note that be_put_remarks makes of all. */
void be_remark(be_canvas *canvas, const char *sentence);
void be_put_remarks(be_canvas *canvas);

typedef struct {
    const char *label;
    const char *line;  /* gnuplot's options for a line, or NULL */
    const char *point; /* for a marker, or NULL */
    const char *fill;  /* a colour for a box, or NULL */
} be_key_entry;

/* Takes the next lines, in as many columns as fit. */
void be_put_key(be_canvas *canvas, const be_key_entry *entries, size_t count);

/* Takes the next `height_pt` for the inside of a plot, between two distances from the left. */
void be_open_frame(be_canvas *canvas, double left_pt, double right_pt, double height_pt);
/* The same for a plot whose y counts rows from the top, with row i at y = i. */
void be_open_rows(be_canvas *canvas, double left_pt, double right_pt, size_t rows, double row_pt);
double be_row_middle_pt(const be_canvas *canvas, size_t row);
/* To the left of the frame, within `width_pt`. */
void be_put_row_label(be_canvas *canvas, size_t row, const char *text, double width_pt);

/* Starts a block of data. Write its rows to canvas->data.stream. */
void be_open_block(be_canvas *canvas, const char *label, const char *columns);
/* A row of `place`, the value and the ends of its interval, or the value again if it has none. */
void be_put_estimate(be_canvas *canvas, double place, be_estimate estimate);
/* Draws the latest block in the open frame; the format continues "plot data index N". */
void be_plot_block(be_canvas *canvas, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Draws one segment of stacked bars, whose rows of data are a row's number, 0, and each one's end.
 */
void be_plot_segments(be_canvas *canvas, size_t index, const char *fill);

#endif
