/* Writes a descriptor as C. */
#include "compile/descriptor_text.h"

/* Every byte is escaped, so the user's text stays text. */
static const char *literal(be_arena *arena, const char *text) {
    if (text == NULL) {
        return "0";
    }
    const char *escaped = "";
    for (; *text != '\0'; text++) {
        escaped = be_arena_format(arena, "%s\\%03o", escaped, (unsigned char)*text);
    }
    return be_arena_format(arena, "\"%s\"", escaped);
}

const char *be_descriptor_text(be_arena *arena, const be_workload *workload) {
    const char *text =
        be_arena_format(arena,
                        "#include <breakeven_workload.h>\n"
                        "BE_WORKLOAD = {.name = %s, .by_variant = 1, .flops_text = %s",
                        literal(arena, workload->name), literal(arena, workload->flops_text));
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        text = be_arena_format(arena, "%s,\n.dims[%zu] = %s", text, i,
                               literal(arena, workload->dims[i]));
    }
    for (size_t i = 0; i < be_scalar_count(workload); i++) {
        const be_scalar *scalar = &workload->scalars[i];
        text = be_arena_format(arena, "%s,\n.scalars[%zu] = {%s, %d, %a}", text, i,
                               literal(arena, scalar->name), scalar->type, scalar->value);
    }
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        const be_operand *operand = &workload->operands[i];
        text =
            be_arena_format(arena, "%s,\n.operands[%zu] = {%s, %d, %d, %s, %s, .range = {%s, %s}}",
                            text, i, literal(arena, operand->name), operand->type, operand->access,
                            literal(arena, operand->rows), literal(arena, operand->columns),
                            literal(arena, operand->range[0]), literal(arena, operand->range[1]));
    }
    return be_arena_format(arena, "%s};\n", text);
}
