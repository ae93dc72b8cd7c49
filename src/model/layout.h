/* What a workload's descriptor implies at one size. */
#ifndef BE_MODEL_LAYOUT_H
#define BE_MODEL_LAYOUT_H

#include "breakeven_workload.h"
#include "support/expression.h"

/* Doubles, because a size may be far beyond any memory. */
typedef struct {
    size_t operand_count;
    struct {
        double rows, columns, bytes;
    } operands[BE_MAX_OPERANDS];
    size_t first_output;
    double footprint_bytes;
    double flops, bytes;
} be_layout;

size_t be_dim_count(const be_workload *workload);
size_t be_operand_count(const be_workload *workload);
/* The position of the operand with this name, or BE_MAX_OPERANDS. */
size_t be_find_operand(const be_workload *workload, const char *name);
size_t be_type_bytes(be_type type);
const char *be_type_name(be_type type); /* as in C */

/* Writes a binding for each dimension, and returns how many. */
size_t be_bind_dims(const be_workload *workload, const size_t *dims, be_binding *bindings);

/* BE_UNSUPPORTED if an operand would be empty at this size. */
be_status be_lay_out(const be_workload *workload, const size_t *dims, be_layout *layout);

/* Opens a user's compiled workload for the rest of the process, and checks its descriptor. */
be_status be_load_workload(const char *library, const be_workload **workload);

#endif
