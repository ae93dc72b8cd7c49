/* Shapes and work counts from a workload's descriptor. */
#include "model/layout.h"

#include <float.h>
#include <math.h>

#include "support/quantity.h"
#include "support/text.h"

size_t be_bind_dims(const be_workload *workload, const size_t *dims, be_binding *bindings) {
    const size_t count = be_extent_count(workload);
    for (size_t i = 0; i < count; i++) {
        bindings[i] = (be_binding){be_extent_name(workload, i), (double)dims[i], true};
    }
    return count;
}

be_status be_lay_out_operands(const be_workload *workload, const size_t *dims, be_layout *layout) {
    be_binding bindings[BE_MAX_EXTENTS];
    const be_scope scope = {bindings, be_bind_dims(workload, dims, bindings)};
    *layout = (be_layout){.operand_count = be_operand_count(workload)};
    for (size_t i = layout->operand_count; i-- > 0;) {
        const be_operand *operand = &workload->operands[i];
        double rows = 1;
        double columns = 1;
        be_item_shape item;
        BE_TRY(be_shape_item(operand, &item));
        BE_TRY(operand->rows == NULL ? BE_OK : be_evaluate(operand->rows, scope, &rows));
        BE_TRY(operand->columns == NULL ? BE_OK : be_evaluate(operand->columns, scope, &columns));
        if (rows < 1 || columns < 1) {
            return be_fail(BE_UNSUPPORTED, "%s is empty at this size", operand->name);
        }
        const double bytes = rows * columns * (double)item.bytes;
        layout->operands[i].rows = rows;
        layout->operands[i].columns = columns;
        layout->operands[i].elements = rows * columns * (double)item.member_count;
        layout->operands[i].bytes = bytes;
        layout->footprint_bytes += bytes;
        layout->bytes +=
            (operand->access != BE_OUT ? bytes : 0) + (be_is_result(operand) ? bytes : 0);
        layout->first_output = be_is_result(operand) ? i : layout->first_output;
    }
    return BE_OK;
}

/* As much as a product of matrices takes, or a few operations for every combination of indices. */
static double guess_work(const be_workload *workload, const size_t *dims, const be_layout *layout) {
    double defaults[BE_MAX_SCALARS] = {0};
    for (size_t i = 0; i < be_scalar_count(workload); i++) {
        defaults[i] = workload->scalars[i].value;
    }
    double work = 4 * be_most_steps(workload, (size_t[BE_MAX_EXTENTS]){0}, defaults);
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        work *= (double)dims[i];
    }
    for (size_t i = 0; i < layout->operand_count; i++) {
        work = fmax(work, 16 * pow(layout->operands[i].elements, 1.5));
    }
    return work;
}

be_status be_lay_out(const be_workload *workload, const size_t *dims, be_layout *layout) {
    BE_TRY(be_lay_out_operands(workload, dims, layout));
    layout->flops = workload->flops != NULL ? workload->flops(dims) : 0;
    if (workload->flops_text != NULL) {
        be_binding bindings[BE_MAX_EXTENTS];
        const be_scope scope = {bindings, be_bind_dims(workload, dims, bindings)};
        BE_TRY(be_evaluate(workload->flops_text, scope, &layout->flops));
    }
    layout->work = layout->flops == 0 && workload->by_variant ? guess_work(workload, dims, layout)
                                                              : layout->flops;
    layout->items = workload->items != NULL ? workload->items(dims) : NAN;
    layout->bytes = workload->bytes != NULL ? workload->bytes(dims) : layout->bytes;
    return BE_OK;
}

be_rectangle be_whole_of(const be_layout *layout, size_t operand) {
    const size_t rows = (size_t)layout->operands[operand].rows;
    return (be_rectangle){operand, 0, rows, 0, (size_t)layout->operands[operand].elements / rows};
}

be_status be_find_range(const be_workload *workload, const be_operand *operand, const size_t *dims,
                        be_range *range) {
    if (operand->type == BE_RECORD || operand->access == BE_OUT || operand->range[1] == NULL) {
        return be_fail(BE_INVALID, "%s: a range has two ends, and is for an input of numbers",
                       operand->name);
    }
    be_binding bindings[BE_MAX_EXTENTS];
    const be_scope scope = {bindings, be_bind_dims(workload, dims, bindings)};
    double ends[2] = {0};
    bool is_fixed = true;
    for (size_t i = 0; i < BE_COUNT(ends); i++) {
        if (be_parse_number(operand->range[i], &ends[i]) != BE_OK) {
            is_fixed = false;
            BE_TRY(be_evaluate(operand->range[i], scope, &ends[i]));
        }
    }
    const be_type_info *type = &be_types[operand->type];
    const double most = type->is_real
                            ? (operand->type == BE_FLOAT ? FLT_MAX : DBL_MAX)
                            : fmin(0x1p53, exp2((double)(8 * type->bytes - type->is_signed)) - 1);
    const double least = type->is_real || type->is_signed ? -most - 1 : 0;
    *range =
        type->is_real ? (be_range){ends[0], ends[1]} : (be_range){ceil(ends[0]), floor(ends[1])};
    if (!(least <= range->least && range->least <= range->most && range->most <= most)) {
        return be_fail(is_fixed ? BE_INVALID : BE_UNSUPPORTED,
                       "%s: the range from %g to %g is empty, or does not fit %s", operand->name,
                       ends[0], ends[1], type->name);
    }
    return BE_OK;
}

bool be_counts_steps(const be_workload *workload, size_t dim) {
    bool shapes = be_derived_count(workload) > 0;
    for (size_t i = 0; i < 2 * be_operand_count(workload); i++) {
        const be_operand *operand = &workload->operands[i / 2];
        const char *side = i % 2 ? operand->rows : operand->columns;
        shapes |= side != NULL && be_find_word(side, workload->dims[dim]) != NULL;
    }
    return !shapes;
}

double be_most_steps(const be_workload *workload, const size_t *dims, const double *scalars) {
    double most = 1;
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        most = be_counts_steps(workload, i) ? fmax(most, (double)dims[i]) : most;
    }
    for (size_t i = 0; i < be_scalar_count(workload); i++) {
        most = be_types[workload->scalars[i].type].is_real ? most : fmax(most, scalars[i]);
    }
    return most;
}
