/* The axis along which a figure lays out the sizes. */
#ifndef BE_REPORT_FIGURES_SIZES_H
#define BE_REPORT_FIGURES_SIZES_H

#include "report/figures/subject.h"

typedef struct {
    be_plot_axis axis; /* still without a range */
    bool single;       /* there is only one size, as with data from a file */
    bool by_work;      /* no one dimension tells the sizes apart */
    size_t dimension;  /* otherwise, the one that does */
    bool unrelated;    /* as the work grows, some dimension shrinks; no line should join them */
} be_size_axis;

be_size_axis be_size_axis_of(const be_subject *subject);

double be_place_of(const be_size_axis *sizes, const be_group *group);

#endif
