/* Opens a compiled workload, and checks its descriptor. */
#include "edge/load.h"

#include <dlfcn.h>
#include <string.h>

#include "model/layout.h"

/* They are all named in a variant's arguments and expressions. */
be_status be_check_workload_names(const be_workload *workload) {
    const char *names[BE_MAX_EXTENTS + BE_MAX_OPERANDS + BE_MAX_SCALARS];
    size_t count = 0;
    for (size_t i = 0; i < be_extent_count(workload); i++) {
        names[count++] = be_extent_name(workload, i);
    }
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        names[count++] = workload->operands[i].name;
    }
    for (size_t i = 0; i < be_scalar_count(workload); i++) {
        names[count++] = workload->scalars[i].name;
    }
    for (size_t i = 0; i < count; i++) {
        if (!be_is_identifier(names[i])) {
            return be_fail(BE_INVALID, "the name '%s' is not a C identifier", names[i]);
        }
        for (size_t j = 0; j < i; j++) {
            if (strcmp(names[i], names[j]) == 0) {
                return be_fail(BE_INVALID, "the name '%s' is used twice", names[i]);
            }
        }
    }
    return BE_OK;
}

static be_status check_side(const be_workload *workload, const char *side) {
    be_binding bindings[BE_MAX_EXTENTS];
    for (size_t i = 0; i < be_extent_count(workload); i++) {
        bindings[i] = (be_binding){be_extent_name(workload, i), 64, true};
    }
    double value = 0;
    const be_scope scope = {bindings, be_extent_count(workload)};
    return side != NULL && be_evaluate(side, scope, &value) == BE_INVALID ? BE_INVALID : BE_OK;
}

static be_status check_range(const be_workload *workload, const be_operand *operand) {
    size_t dims[BE_MAX_EXTENTS];
    for (size_t i = 0; i < BE_MAX_EXTENTS; i++) {
        dims[i] = 64;
    }
    return operand->range[0] != NULL &&
                   be_find_range(workload, operand, dims, &(be_range){0}) == BE_INVALID
               ? BE_INVALID
               : BE_OK;
}

static be_status check_operands(const be_workload *workload, size_t *results) {
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        const be_operand *operand = &workload->operands[i];
        be_item_shape item;
        BE_TRY(be_shape_item(operand, &item));
        BE_TRY(check_side(workload, operand->rows));
        BE_TRY(check_side(workload, operand->columns));
        BE_TRY(check_range(workload, operand));
        if (operand->access > BE_INOUT) {
            return be_fail(BE_INVALID, "the operand %s has an unknown access", operand->name);
        }
        *results += be_is_result(operand);
    }
    for (size_t i = 0; i < be_scalar_count(workload); i++) {
        if (workload->scalars[i].type >= BE_RECORD) {
            return be_fail(BE_INVALID, "the scalar %s is not a number", workload->scalars[i].name);
        }
    }
    return BE_OK;
}

be_status be_check_workload(const be_workload *workload) {
    size_t results = 0;
    BE_TRY(be_check_workload_names(workload));
    BE_TRY(check_operands(workload, &results));
    BE_TRY(check_side(workload, workload->flops_text));
    if (workload->name == NULL || be_dim_count(workload) == 0 || results == 0 ||
        (workload->flops == NULL && workload->flops_text == NULL && !workload->by_variant)) {
        return be_fail(BE_INVALID, "a workload needs .name, .dims, .flops and an output operand");
    }
    if (be_has_reference(workload) ? be_reference_count(workload) > 1 : workload->compare == NULL) {
        return be_fail(BE_INVALID, "a workload needs one of .element, .reference and "
                                   ".reference_part, or .compare");
    }
    if ((workload->probe != NULL) != (workload->exact_inputs != NULL) ||
        (workload->probe != NULL && (results != 1 || workload->element == NULL))) {
        return be_fail(BE_INVALID, ".probe and .exact_inputs go together, with .element and a "
                                   "single output");
    }
    if ((workload->items != NULL) !=
        (workload->item_name != NULL && be_is_identifier(workload->item_name))) {
        return be_fail(BE_INVALID, ".items and .item_name go together, and the name is one word");
    }
    if (workload->shape == NULL && (workload->reads_files || be_derived_count(workload) > 0)) {
        return be_fail(BE_INVALID, ".derived and .reads_files need .shape, to set the sizes");
    }
    if (workload->inputs == NULL && (workload->reads_files || be_kind_count(workload) > 1)) {
        return be_fail(BE_INVALID, ".data and .reads_files need .inputs, to make the inputs");
    }
    return BE_OK;
}

be_status be_load_workload(const char *library, const be_workload **workload) {
    void *handle = dlopen(library, RTLD_NOW);
    if (handle == NULL) {
        return be_fail(BE_INVALID, "%s", dlerror());
    }
    *workload = dlsym(handle, "be_user_workload");
    if (*workload == NULL) {
        return be_fail(BE_INVALID, "it has no `BE_WORKLOAD = {...};`");
    }
    return be_check_workload(*workload);
}
