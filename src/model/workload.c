/* Reads a workload's descriptor. */
#include "model/workload.h"

static size_t count_names(const char *const *names, size_t most) {
    size_t count = 0;
    while (count < most && names[count] != NULL) {
        count++;
    }
    return count;
}

size_t be_dim_count(const be_workload *workload) {
    return count_names(workload->dims, BE_MAX_DIMS);
}

size_t be_derived_count(const be_workload *workload) {
    return count_names(workload->derived, BE_MAX_DERIVED);
}

size_t be_kind_count(const be_workload *workload) {
    return count_names(workload->data, BE_MAX_KINDS);
}

size_t be_operand_count(const be_workload *workload) {
    size_t count = 0;
    while (count < BE_MAX_OPERANDS && workload->operands[count].name != NULL) {
        count++;
    }
    return count;
}

size_t be_scalar_count(const be_workload *workload) {
    size_t count = 0;
    while (count < BE_MAX_SCALARS && workload->scalars[count].name != NULL) {
        count++;
    }
    return count;
}

size_t be_extent_count(const be_workload *workload) {
    return be_dim_count(workload) + be_derived_count(workload);
}

const char *be_extent_name(const be_workload *workload, size_t index) {
    const size_t dims = be_dim_count(workload);
    return index < dims ? workload->dims[index] : workload->derived[index - dims];
}

bool be_is_result(const be_operand *operand) {
    return operand->access != BE_IN && !operand->scratch;
}

bool be_is_constant(const be_operand *operand) {
    return operand->access == BE_IN && !operand->scratch;
}

int be_reference_count(const be_workload *workload) {
    return (workload->element != NULL) + (workload->reference != NULL) +
           (workload->reference_part != NULL) + workload->by_variant;
}

bool be_has_reference(const be_workload *workload) {
    return be_reference_count(workload) > 0;
}

be_type be_result_type(const be_workload *workload) {
    be_type found = be_operand_count(workload) > 0 ? BE_RECORD : BE_DOUBLE;
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        be_item_shape item;
        be_shape_item(&workload->operands[i], &item);
        for (size_t j = 0; be_is_result(&workload->operands[i]) && j < item.member_count; j++) {
            const be_type type = item.members[j].type;
            if (found == BE_RECORD || (be_types[type].is_real && found != BE_DOUBLE)) {
                found = type;
            }
        }
    }
    return found;
}

be_precision be_default_precision(const be_workload *workload) {
    const be_type type = be_result_type(workload);
    if (!be_types[type].is_real) {
        return BE_EXACT;
    }
    return type == BE_DOUBLE ? BE_FP64 : BE_FP32;
}
