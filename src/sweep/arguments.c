/* Tells the kinds of argument apart, and tries the expressions. */
#include <math.h>
#include <string.h>

#include "sweep/reading.h"

/* A decimal literal that C and strtod read alike. */
static bool is_number(const char *word) {
    char *end = NULL;
    const double value = strtod(word, &end);
    const char *digits = word + (*word == '-');
    const bool has_suffix = strchr(word, '.') != NULL && (*end == 'f' || *end == 'F');
    return end != word && end[has_suffix] == '\0' && isfinite(value) &&
           strspn(word, "0123456789.eE+-") == (size_t)(end - word) &&
           !(digits[0] == '0' && strspn(digits, "0123456789") > 1);
}

enum { MOST_NAMES = BE_MAX_OPERANDS + BE_MAX_BINDINGS + 2 };

/* All that an argument can name. The default arguments come first, and the first of a name counts.
 */
typedef struct {
    be_arg items[MOST_NAMES];
    size_t count, default_count;
} name_list;

static void add_name(name_list *names, const char *name, be_arg_kind kind, size_t index) {
    names->items[names->count++] = (be_arg){name, kind, index};
}

static void list_names(const be_workload *workload, be_defines defines, bool has_workspace,
                       name_list *names) {
    static const char *const in_scope[] = {"real_bytes", "block_x", "block_y", "block_z"};
    for (size_t i = 0; i < be_operand_count(workload); i++) {
        add_name(names, workload->operands[i].name, BE_ARG_OPERAND, i);
    }
    for (size_t i = 0; i < be_extent_count(workload); i++) {
        add_name(names, be_extent_name(workload, i), BE_ARG_EXPRESSION, 0);
    }
    for (size_t i = 0; i < be_scalar_count(workload); i++) {
        add_name(names, workload->scalars[i].name, BE_ARG_SCALAR, i);
    }
    names->default_count = names->count + has_workspace;
    add_name(names, "workspace", BE_ARG_WORKSPACE, 0);
    for (size_t i = 0; i < defines.count; i++) {
        add_name(names, defines.items[i].name, BE_ARG_DEFINE, i);
    }
    add_name(names, "stream", BE_ARG_STREAM, 0);
    for (size_t i = 0; i < BE_COUNT(in_scope); i++) {
        add_name(names, in_scope[i], BE_ARG_EXPRESSION, 0);
    }
}

static be_status classify(be_arena *arena, const name_list *names, const char *word, be_arg *arg) {
    const char *texts[MOST_NAMES];
    for (size_t i = 0; i < names->count; i++) {
        texts[i] = names->items[i].text;
        if (strcmp(texts[i], word) == 0) {
            *arg = names->items[i];
            return BE_OK;
        }
    }
    *arg = (be_arg){word, is_number(word) ? BE_ARG_NUMBER : BE_ARG_EXPRESSION, 0};
    if (be_is_identifier(word)) {
        return be_fail(BE_INVALID,
                       "'%s' is not an operand, a dimension, a scalar, a define or a number; %s",
                       word, be_suggest(arena, word, texts, names->count));
    }
    return BE_OK;
}

be_status be_read_args(be_reading *in, const be_node *node) {
    be_plan *plan = in->plan;
    be_own_code *own = &in->draft->own;
    const bool has_workspace = strcmp(own->workspace, "0") != 0;
    name_list names = {0};
    list_names(plan->workload, in->draft->defines, has_workspace, &names);
    own->arg_count = node != NULL ? be_item_count(node) : names.default_count;
    if (own->arg_count > BE_MAX_ARGUMENTS) {
        return be_fail_at(node, "args: the limit is %d", BE_MAX_ARGUMENTS);
    }
    be_arg *args = be_arena_allocate(&plan->arena, own->arg_count, sizeof *args);
    own->args = args;
    if (node == NULL) {
        memcpy(args, names.items, own->arg_count * sizeof *args);
        return BE_OK;
    }
    for (size_t i = 0; i < own->arg_count; i++) {
        const be_node *item = be_item(node, i);
        const char *word = "";
        BE_TRY(be_read_text(item, "args", &word));
        BE_TRY(be_at(item, "args", classify(&plan->arena, &names, word, &args[i])));
        if (args[i].kind == BE_ARG_WORKSPACE && !has_workspace) {
            return be_fail_at(item, "args: give the workspace a size, as in `workspace: 4*n`");
        }
    }
    return BE_OK;
}

static be_status try_out(const be_draft *draft, const char *key, const char *text, be_scope scope) {
    double value = 0;
    const be_node *node = be_map_value(draft->node, key);
    return be_evaluate(text, scope, &value) == BE_INVALID
               ? be_at(node != NULL ? node : draft->node, key, BE_INVALID)
               : BE_OK;
}

be_status be_check_expressions(const be_plan *plan, const be_draft *draft,
                               const be_setting *setting) {
    const be_own_code *own = &draft->own;
    const be_size size = {.dims = {1, 1, 1, 1, 1, 1, 1, 1}};
    be_binding bindings[BE_MAX_BINDINGS];
    const be_scope scope = be_expression_scope(plan, setting, &size, bindings);
    for (size_t i = 0; i < own->grid.count; i++) {
        BE_TRY(try_out(draft, "grid", own->grid.items[i], scope));
    }
    for (size_t i = 0; i < own->constants.count; i++) {
        BE_TRY(try_out(draft, "constants", own->constants.items[i].value, scope));
    }
    for (size_t i = 0; i < own->arg_count; i++) {
        double value = 0;
        if (own->args[i].kind == BE_ARG_EXPRESSION &&
            be_evaluate(own->args[i].text, scope, &value) == BE_INVALID) {
            return be_fail_at(be_map_value(draft->node, "args"),
                              "args: '%s' is not a name, a number or an expression: %s",
                              own->args[i].text, be_last_error());
        }
    }
    BE_TRY(try_out(draft, "shared", own->shared, scope));
    return try_out(draft, "workspace", own->workspace, scope);
}
