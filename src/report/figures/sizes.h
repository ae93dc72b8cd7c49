/* What the figures by size share: their quantities, their axis, and the shapes that are off it. */
#ifndef BE_REPORT_FIGURES_SIZES_H
#define BE_REPORT_FIGURES_SIZES_H

#include "report/figures/subject.h"

typedef enum { BE_QUANTITY_SPEEDUP, BE_QUANTITY_SECONDS, BE_QUANTITY_RATE } be_quantity;

be_estimate be_quantity_of(const be_subject *subject, be_quantity quantity,
                           const be_measured *entry, be_charge charge);

typedef struct {
    be_plot_axis axis; /* still without a range */
    bool single;       /* there is only one size, as with data from a file */
    bool by_work;      /* no one dimension tells the sizes apart */
    size_t dimension;  /* otherwise, the one that does */
    bool unrelated;    /* as the work grows, some dimension shrinks; no line should join them */
} be_size_axis;

be_size_axis be_size_axis_of(const be_subject *subject);

double be_place_of(const be_size_axis *sizes, const be_group *group);

/* Whether several variants were timed at more unordered shapes than have room as rows; and if so,
 * whether there are sizes for a curve too. */
typedef enum { BE_FEW_SHAPES, BE_MANY_SHAPES, BE_ONLY_SHAPES } be_shape_count;

be_shape_count be_count_shapes(const be_subject *subject);

/* The shapes that would make a curve zigzag, if there are any, as the figure KIND-shapes. */
void be_draw_shape_rows(const be_subject *subject, be_quantity quantity, const char *what,
                        const char *axis_title);

#endif
