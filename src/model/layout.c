/* Shapes and work counts from a workload's descriptor. */
#include "model/layout.h"

#include <math.h>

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

be_status be_lay_out(const be_workload *workload, const size_t *dims, be_layout *layout) {
    BE_TRY(be_lay_out_operands(workload, dims, layout));
    layout->flops = workload->flops != NULL ? workload->flops(dims) : 0;
    layout->items = workload->items != NULL ? workload->items(dims) : NAN;
    layout->bytes = workload->bytes != NULL ? workload->bytes(dims) : layout->bytes;
    return BE_OK;
}

be_rectangle be_whole_of(const be_layout *layout, size_t operand) {
    const size_t rows = (size_t)layout->operands[operand].rows;
    return (be_rectangle){operand, 0, rows, 0, (size_t)layout->operands[operand].elements / rows};
}
