/* Shapes and work counts from a workload's descriptor. */
#include "model/layout.h"

#include <dlfcn.h>
#include <string.h>

size_t be_dim_count(const be_workload *workload) {
    size_t count = 0;
    while (count < BE_MAX_DIMS && workload->dims[count] != NULL) {
        count++;
    }
    return count;
}

size_t be_operand_count(const be_workload *workload) {
    size_t count = 0;
    while (count < BE_MAX_OPERANDS && workload->operands[count].name != NULL) {
        count++;
    }
    return count;
}

size_t be_find_operand(const be_workload *workload, const char *name) {
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        if (strcmp(workload->operands[i].name, name) == 0) {
            return i;
        }
    }
    return BE_MAX_OPERANDS;
}

size_t be_type_bytes(be_type type) {
    return type == BE_DOUBLE ? sizeof(double) : sizeof(float);
}

const char *be_type_name(be_type type) {
    static const char *const names[] = {"float", "double", "int"};
    return names[type];
}

size_t be_bind_dims(const be_workload *workload, const size_t *dims, be_binding *bindings) {
    const size_t count = be_dim_count(workload);
    for (size_t i = 0; i < count; i++) {
        bindings[i] = (be_binding){workload->dims[i], (double)dims[i], true};
    }
    return count;
}

be_status be_lay_out(const be_workload *workload, const size_t *dims, be_layout *layout) {
    be_binding bindings[BE_MAX_DIMS];
    const be_scope scope = {bindings, be_bind_dims(workload, dims, bindings)};
    *layout = (be_layout){.operand_count = be_operand_count(workload)};
    for (size_t i = layout->operand_count; i-- > 0;) {
        const be_operand *operand = &workload->operands[i];
        double rows = 1;
        double columns = 1;
        BE_TRY(operand->rows == NULL ? BE_OK : be_evaluate(operand->rows, scope, &rows));
        BE_TRY(operand->columns == NULL ? BE_OK : be_evaluate(operand->columns, scope, &columns));
        if (rows < 1 || columns < 1) {
            return be_fail(BE_UNSUPPORTED, "%s is empty at this size", operand->name);
        }
        const double bytes = rows * columns * (double)be_type_bytes(operand->type);
        layout->operands[i].rows = rows;
        layout->operands[i].columns = columns;
        layout->operands[i].bytes = bytes;
        layout->footprint_bytes += bytes;
        layout->bytes += operand->access == BE_INOUT ? 2 * bytes : bytes;
        layout->first_output = operand->access == BE_IN ? layout->first_output : i;
    }
    layout->flops = workload->flops(dims);
    layout->bytes = workload->bytes != NULL ? workload->bytes(dims) : layout->bytes;
    return BE_OK;
}

/* Operands and dimensions become variables in C, so their names must be fit for that. */
static be_status check_names(const be_workload *workload) {
    const char *names[BE_MAX_DIMS + BE_MAX_OPERANDS];
    size_t count = be_dim_count(workload);
    memcpy(names, workload->dims, count * sizeof *names);
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        names[count++] = workload->operands[i].name;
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

static be_status check_descriptor(const be_workload *workload) {
    size_t outputs = 0;
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        const be_operand *operand = &workload->operands[i];
        if (operand->type > BE_INT32 || operand->access > BE_INOUT) {
            return be_fail(BE_INVALID, "the operand %s has an unknown type or access",
                           operand->name);
        }
        outputs += operand->access != BE_IN;
    }
    if (workload->name == NULL || be_dim_count(workload) == 0 || outputs == 0 ||
        workload->flops == NULL) {
        return be_fail(BE_INVALID, "a workload needs .name, .dims, .flops and an output operand");
    }
    if ((workload->element == NULL) == (workload->reference == NULL)) {
        return be_fail(BE_INVALID, "a workload needs either .element or .reference");
    }
    if ((workload->probe != NULL) != (workload->exact_inputs != NULL) ||
        (workload->probe != NULL && (outputs != 1 || workload->element == NULL))) {
        return be_fail(BE_INVALID, ".probe and .exact_inputs go together, with .element and a "
                                   "single output");
    }
    BE_TRY(check_names(workload));
    be_layout layout;
    const size_t dims[BE_MAX_DIMS] = {64, 64, 64, 64};
    return be_lay_out(workload, dims, &layout) == BE_INVALID ? BE_INVALID : BE_OK;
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
    return check_descriptor(*workload);
}
