/* Reads a workload that the sweep declares. Without operands it stands for whole programs. */
#include <math.h>
#include <string.h>

#include "edge/load.h"
#include "support/quantity.h"
#include "sweep/reading.h"

static be_status read_dims(be_arena *arena, const be_node *node, be_workload *workload) {
    be_words dims = {0};
    BE_TRY(be_read_words(arena, node, "dims", &dims));
    if (dims.count > BE_MAX_DIMS) {
        return be_fail_at(node, "dims: the limit is %d", BE_MAX_DIMS);
    }
    for (size_t i = 0; i < dims.count; i++) {
        workload->dims[i] = dims.items[i];
    }
    return BE_OK;
}

static be_status check_named(const be_node *node, const char *key, size_t most,
                             const char *example) {
    if (node != NULL && (node->kind != BE_NODE_MAP || node->count / 2 > most)) {
        return be_fail_at(node, "%s takes up to %zu names with values, as in %s", key, most,
                          example);
    }
    return BE_OK;
}

/* As in C, 20 is an integer and 20.0 is not. */
static be_status read_scalars(const be_node *node, be_type real, be_workload *workload) {
    BE_TRY(check_named(node, "scalars", BE_MAX_SCALARS, "{steps: 20, dt: 0.1}"));
    for (size_t i = 0; node != NULL && i < node->count / 2; i++) {
        be_scalar *scalar = &workload->scalars[i];
        const be_node *value = node->items[2 * i + 1];
        scalar->name = node->items[2 * i]->text;
        BE_TRY(be_read_real(value, scalar->name, be_parse_number, &scalar->value));
        const bool is_whole = value->text[strspn(value->text, "+-0123456789")] == '\0';
        const be_type whole = fabs(scalar->value) <= INT32_MAX ? BE_INT32 : BE_INT64;
        scalar->type = is_whole ? whole : real;
    }
    return BE_OK;
}

be_status be_read_declared_workload(be_reading *in, const be_node *node) {
    enum { NAME, DIMS, SCALARS, KEYS };
    static const char *const keys[KEYS] = {"name", "dims", "scalars"};
    const be_node *values[KEYS];
    be_plan *plan = in->plan;
    BE_TRY(be_read_map(node, "workload", keys, KEYS, values));
    if (values[NAME] == NULL) {
        return be_fail_at(node, "workload: it needs a `name`, as in {name: heat, dims: [n]}");
    }
    be_workload *workload = be_arena_allocate(&plan->arena, 1, sizeof *workload);
    BE_TRY(be_read_text(values[NAME], "name", &workload->name));
    BE_TRY(read_dims(&plan->arena, values[DIMS], workload));
    BE_TRY(read_scalars(values[SCALARS], BE_DOUBLE, workload));
    BE_TRY(be_at(node, "workload", be_check_workload_names(workload)));
    workload->reads_files = true;
    for (be_real_id real = 0; real < BE_REAL_COUNT; real++) {
        plan->typed[real].descriptor = workload;
    }
    return BE_OK;
}

be_status be_read_reference(be_reading *in, const be_node *node) {
    if (node != NULL && be_map_value(in->root, "workload")->kind != BE_NODE_MAP) {
        return be_fail_at(node,
                          "reference: %s has its own; this key is for a workload that the "
                          "sweep declares",
                          in->plan->workload->name);
    }
    return be_read_variant_name(in->plan, node, "reference", &in->plan->reference);
}
