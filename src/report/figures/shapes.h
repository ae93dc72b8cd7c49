/* A quantity at the sizes that are off the axis. */
#ifndef BE_REPORT_FIGURES_SHAPES_H
#define BE_REPORT_FIGURES_SHAPES_H

#include "report/figures/curves.h"

typedef be_estimate be_quantity(const be_subject *subject, const be_measured *entry,
                                be_charge charge);

/* The shapes that would make a curve zigzag, if there are any, as the figure KIND-shapes. */
void be_draw_shapes(const be_subject *subject, be_quantity *quantity, const char *kind,
                    const char *what, const char *axis_title);

#endif
