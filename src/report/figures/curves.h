/* Curves with intervals: on a pair of axes, or as marks in labelled rows. */
#ifndef BE_REPORT_FIGURES_CURVES_H
#define BE_REPORT_FIGURES_CURVES_H

#include "report/figures/axis.h"

typedef struct {
    double x;
    be_estimate y;
    bool ends_line; /* the next value is missing, so no line may suggest one */
} be_dot;

typedef struct {
    const char *label;
    size_t colour, marker, dash;
    bool guide;     /* a grey line without markers, such as an ideal or a ceiling */
    bool scattered; /* markers without a line */
    double shift;   /* a factor on x as it is drawn, so that marks do not hide each other; or 0 */
    be_dot *dots;   /* in order of x */
    size_t count, capacity;
} be_curve;

enum { BE_MOST_CURVES = 3 * BE_PENS }; /* a full page of tracks, and their guides */

typedef struct {
    be_plot_axis x, y;
    be_curve curves[BE_MOST_CURVES];
    size_t count;
} be_panel;

/* Leaves a gap unless both have a value above zero. */
void be_add_dot(be_arena *arena, be_curve *curve, double x, be_estimate y);
be_estimate be_exactly(double value);

/* Widens the axes to hold the curve, unless it is a guide. An empty curve is left out. */
void be_add_curve(be_panel *panel, be_curve curve);

/* gnuplot's options for its marker. */
const char *be_point_style(be_arena *arena, const be_curve *curve);

/* One entry for each different label. */
void be_put_curve_key(be_canvas *canvas, const be_panel *panels, size_t count);

/* The height of a panel that stands alone. */
#define BE_PANEL_PT 140.0

void be_put_panel(be_canvas *canvas, const be_panel *panel, double height_pt);

typedef struct {
    const char *const *labels;
    const char *const *details; /* a small second line for each; or NULL */
    size_t count;
    double row_pt;
    bool one_mark_each; /* which then stands in the middle */
} be_rows;

/* Writes the labels beside the next lines of the page, and returns where they end. */
double be_put_row_labels(be_canvas *canvas, const be_rows *rows);
double be_row_labels_end_pt(const be_rows *rows);

/* Takes those lines. A dot's x is its row, counted from 1, and the panel's y runs across. */
void be_put_rows(be_canvas *canvas, const be_panel *panel, const be_rows *rows, double left_pt,
                 double right_pt);

#endif
