/* What a workload's descriptor says, whatever the size. */
#ifndef BE_MODEL_WORKLOAD_H
#define BE_MODEL_WORKLOAD_H

#include "breakeven_variant.h"
#include "model/types.h"

size_t be_dim_count(const be_workload *workload);
size_t be_derived_count(const be_workload *workload);
size_t be_operand_count(const be_workload *workload);
size_t be_scalar_count(const be_workload *workload);
size_t be_kind_count(const be_workload *workload);

/* Extents are the dimensions and then the derived sizes. */
size_t be_extent_count(const be_workload *workload);
const char *be_extent_name(const be_workload *workload, size_t index);

/* Whether what it holds after a call is part of the result. */
bool be_is_result(const be_operand *operand);
/* Whether a call must leave it as it was. */
bool be_is_constant(const be_operand *operand);

/* The type of its results, or the widest floating-point one among them. */
be_type be_result_type(const be_workload *workload);
/* What a variant is held to unless it says otherwise. */
be_precision be_default_precision(const be_workload *workload);

/* Of any form. Without one, its `compare` is the only judge. */
bool be_has_reference(const be_workload *workload);
int be_reference_count(const be_workload *workload);

#endif
