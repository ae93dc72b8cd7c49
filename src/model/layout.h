/* What a workload's descriptor implies at one size. */
#ifndef BE_MODEL_LAYOUT_H
#define BE_MODEL_LAYOUT_H

#include "model/workload.h"
#include "support/expression.h"

/* Doubles, because a size may be far beyond any memory. */
typedef struct {
    size_t operand_count;
    struct {
        double rows, columns; /* of items */
        double elements, bytes;
    } operands[BE_MAX_OPERANDS];
    size_t first_output;
    double footprint_bytes;
    double flops, bytes;
    double items; /* NAN if the workload counts none */
    double work;  /* its flops, or a generous guess for a variant's problem that counts none */
} be_layout;

/* Writes a binding for each extent, and returns how many. */
size_t be_bind_dims(const be_workload *workload, const size_t *dims, be_binding *bindings);

/* BE_UNSUPPORTED if an operand would be empty at this size. */
be_status be_lay_out(const be_workload *workload, const size_t *dims, be_layout *layout);
/* The same without the work counts, and so without running any code of the workload's. */
be_status be_lay_out_operands(const be_workload *workload, const size_t *dims, be_layout *layout);

/* Each member of a record counts as a column. */
be_rectangle be_whole_of(const be_layout *layout, size_t operand);

typedef struct {
    double least, most;
} be_range;

/* Of an operand that has one. BE_UNSUPPORTED if it is empty, or beyond the type, at this size. */
be_status be_find_range(const be_workload *workload, const be_operand *operand, const size_t *dims,
                        be_range *range);

/* Whether a dimension shapes no operand, and so says how often something is done. */
bool be_counts_steps(const be_workload *workload, size_t dim);
/* The largest such dimension or whole-number scalar, and at least 1. */
double be_most_steps(const be_workload *workload, const size_t *dims, const double *scalars);

#endif
