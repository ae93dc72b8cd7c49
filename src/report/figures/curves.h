/* Curves with intervals on a pair of axes. */
#ifndef BE_REPORT_FIGURES_CURVES_H
#define BE_REPORT_FIGURES_CURVES_H

#include "report/figures/subject.h"

typedef struct {
    double x;
    be_estimate y;
} be_dot;

typedef struct {
    const char *label;
    size_t colour, marker, dash;
    bool guide;     /* a grey line without markers, such as an ideal or a ceiling */
    bool scattered; /* markers without a line */
    double shift;   /* a factor on x as it is drawn, so that marks do not hide each other; or 0 */
    be_dot *dots;   /* in order of x */
    size_t count;
} be_curve;

/* Enough for a full page of tracks and their guides. */
typedef struct {
    be_plot_axis x, y;
    be_curve curves[3 * BE_PENS];
    size_t count;
} be_panel;

/* With the track's look, and room for `capacity` dots. */
be_curve be_curve_of(be_arena *arena, const be_track *track, size_t capacity);
be_curve be_guide(be_arena *arena, const char *label, size_t dash, size_t capacity);
/* Does nothing unless both have a value above zero. */
void be_add_dot(be_curve *curve, double x, be_estimate y);
be_estimate be_exactly(double value);

/* Widens the axes to hold the curve, unless it is a guide. An empty curve is left out. */
void be_add_curve(be_panel *panel, be_curve curve);

/* gnuplot's options for a curve's marker. */
const char *be_point_style(be_arena *arena, const be_curve *curve);

/* One entry for each different label. */
void be_put_curve_key(be_canvas *canvas, const be_panel *panels, size_t count);
void be_put_marker_key(be_canvas *canvas, const be_panel *panels, size_t count);

/* The height of a panel that stands alone. */
#define BE_PANEL_PT 140.0

/* Returns a note on how the curves are shown. */
const char *be_put_panel(be_canvas *canvas, const be_panel *panel, double height_pt);

/* A whole figure of one panel. */
void be_draw_panel(const be_subject *subject, const be_panel *panel, const char *kind,
                   const char *what, const char *note);

#endif
