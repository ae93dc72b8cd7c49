/* The range and the tics of a numeric axis. */
#ifndef BE_REPORT_FIGURES_AXIS_H
#define BE_REPORT_FIGURES_AXIS_H

#include "report/figures/canvas.h"

typedef enum {
    BE_SCALE_LOG,    /* tics at powers of ten */
    BE_SCALE_BINARY, /* logarithmic, for whole numbers, with tics at powers of two */
    BE_SCALE_LINEAR  /* from zero */
} be_scale;

typedef struct {
    const char *title;
    be_scale scale;
    double low, high;       /* of what it must show; both 0 while there is nothing */
    double only;            /* after padding: the one size that it shows, if there is no other */
    const char *only_label; /* for that size, if its number does not say it all; or NULL */
    bool counts;            /* so that a linear one has tics at whole numbers alone */
} be_plot_axis;

void be_axis_include(be_plot_axis *axis, double value);
/* With its interval, unless that is so wide that it would flatten the rest. */
void be_axis_include_estimate(be_plot_axis *axis, be_estimate estimate);

/* The factor that moves the mark `index` of `count` aside, on an axis that shows a single value. */
double be_axis_shift(size_t index, size_t count);

/* The axis with a margin at its ends. */
be_plot_axis be_axis_padded(be_plot_axis axis);

/* Each sets the range and the tics of the frame just opened, and puts the title beside it.
 * The x axis takes the next lines of the page. */
void be_put_x_axis(be_canvas *canvas, be_plot_axis axis);
void be_put_y_axis(be_canvas *canvas, be_plot_axis axis);

/* A power of two as such if it is large, and any other whole number in full. */
const char *be_say_extent(be_arena *arena, double extent);

#endif
