/* The `sizes` of a sweep or of one variant. */
#ifndef BE_SWEEP_SIZES_H
#define BE_SWEEP_SIZES_H

#include "sweep/values.h"

/* Checks them and counts them, repeats included, without expanding any range. */
be_status be_count_sizes(const be_workload *workload, const be_node *sizes, double *count);

/* Calls `visit` with each, in the file's order. They must have been counted. */
void be_visit_sizes(const be_workload *workload, const be_node *sizes,
                    void (*visit)(void *context, be_size size), void *context);

/* The size whose dimensions are all `extent`. */
be_size be_square_size(const be_workload *workload, size_t extent);

#endif
