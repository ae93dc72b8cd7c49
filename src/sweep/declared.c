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

static be_status read_type(const be_node *node, be_real_id real, be_type *type) {
    const char *names[BE_RECORD + 1] = {[BE_RECORD] = "real"};
    for (size_t i = 0; i < BE_RECORD; i++) {
        names[i] = be_types[i].name;
    }
    size_t choice = 0;
    BE_TRY(be_read_choice(node, "type", names, BE_COUNT(names), &choice));
    const be_type swept = real == BE_REAL_DOUBLE ? BE_DOUBLE : BE_FLOAT;
    *type = choice == BE_RECORD ? swept : (be_type)choice;
    return BE_OK;
}

static be_status read_operand(be_arena *arena, const be_node *node, be_real_id real,
                              be_operand *operand) {
    enum { TYPE, ROLE, SIZE, RANGE, KEYS };
    static const char *const keys[KEYS] = {"type", "role", "size", "range"};
    static const char *const roles[] = {[BE_IN] = "in", [BE_OUT] = "out", [BE_INOUT] = "inout"};
    const be_node *values[KEYS];
    BE_TRY(be_read_map(node, operand->name, keys, KEYS, values));
    if (values[TYPE] == NULL || values[ROLE] == NULL || values[SIZE] == NULL) {
        return be_fail_at(node, "%s needs these three, as in {type: float, role: in, size: n}",
                          operand->name);
    }
    size_t role = 0;
    be_words sides = {0};
    be_words ends = {0};
    BE_TRY(read_type(values[TYPE], real, &operand->type));
    BE_TRY(be_read_choice(values[ROLE], "role", roles, BE_COUNT(roles), &role));
    BE_TRY(be_read_words(arena, values[SIZE], "size", &sides));
    BE_TRY(be_read_words(arena, values[RANGE], "range", &ends));
    if (sides.count != 1 && sides.count != 2) {
        return be_fail_at(values[SIZE], "size takes an expression, or rows and columns: [m, n]");
    }
    if (values[RANGE] != NULL && ends.count != 2) {
        return be_fail_at(values[RANGE], "range takes the least and the greatest value: [0, 1]");
    }
    operand->access = (be_access)role;
    operand->rows = sides.count == 2 ? sides.items[0] : NULL;
    operand->columns = sides.items[sides.count - 1];
    for (size_t i = 0; i < ends.count; i++) {
        operand->range[i] = ends.items[i];
    }
    return BE_OK;
}

static be_status read_operands(be_arena *arena, const be_node *node, be_real_id real,
                               be_workload *workload) {
    BE_TRY(check_named(node, "operands", BE_MAX_OPERANDS, "{x: {type: float, role: in, size: n}}"));
    bool has_result = false;
    for (size_t i = 0; node != NULL && i < node->count / 2; i++) {
        workload->operands[i].name = node->items[2 * i]->text;
        BE_TRY(read_operand(arena, node->items[2 * i + 1], real, &workload->operands[i]));
        has_result |= be_is_result(&workload->operands[i]);
    }
    if (node != NULL && (!has_result || be_dim_count(workload) == 0)) {
        return be_fail_at(
            node,
            "operands: the workload needs `dims`, and an operand whose role is `out` or `inout`");
    }
    workload->by_variant = node != NULL;
    workload->reads_files = node == NULL;
    return BE_OK;
}

/* A work count is a function of the dimensions alone, so the sweep's scalars are written into it.
 */
static be_status read_flops(be_reading *in, const be_node *node, be_workload *workload) {
    if (node != NULL && !workload->by_variant) {
        return be_fail_at(node, "flops: it is for a workload with `operands`");
    }
    const char *text = NULL;
    BE_TRY(be_read_text(node, "flops", &text));
    for (size_t i = 0; text != NULL && i < be_scalar_count(workload); i++) {
        const char *name = workload->scalars[i].name;
        double value = workload->scalars[i].value;
        BE_TRY(be_read_real(be_map_value(be_map_value(in->root, "scalars"), name), name,
                            be_parse_number, &value));
        for (const char *at; !be_types[workload->scalars[i].type].is_real &&
                             (at = be_find_word(text, name)) != NULL;) {
            text = be_arena_format(&in->plan->arena, "%.*s(%.0f)%s", (int)(at - text), text, value,
                                   at + strlen(name));
        }
    }
    workload->flops_text = text;
    return BE_OK;
}

static be_status read_typed(be_reading *in, const be_node *node, be_real_id real) {
    enum { NAME, DIMS, SCALARS, OPERANDS, FLOPS, KEYS };
    static const char *const keys[KEYS] = {"name", "dims", "scalars", "operands", "flops"};
    const be_node *values[KEYS];
    be_arena *arena = &in->plan->arena;
    BE_TRY(be_read_map(node, "workload", keys, KEYS, values));
    if (values[NAME] == NULL) {
        return be_fail_at(node, "workload: it needs a `name`, as in {name: heat, dims: [n]}");
    }
    be_workload *workload = be_arena_allocate(arena, 1, sizeof *workload);
    in->plan->typed[real].descriptor = workload;
    BE_TRY(be_read_text(values[NAME], "name", &workload->name));
    BE_TRY(read_dims(arena, values[DIMS], workload));
    BE_TRY(read_operands(arena, values[OPERANDS], real, workload));
    BE_TRY(read_scalars(values[SCALARS],
                        be_result_type(workload) == BE_FLOAT ? BE_FLOAT : BE_DOUBLE, workload));
    BE_TRY(be_at(node, "workload", be_check_workload_names(workload)));
    BE_TRY(read_flops(in, values[FLOPS], workload));
    if (!workload->by_variant) {
        return BE_OK;
    }
    BE_TRY(be_at(node, "workload", be_check_workload(workload)));
    return in->context->load_declared(in->plan, real);
}

be_status be_read_declared_workload(be_reading *in, const be_node *node) {
    BE_TRY(read_typed(in, node, BE_REAL_FLOAT));
    return read_typed(in, node, BE_REAL_DOUBLE);
}
