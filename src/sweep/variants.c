/* Reads an item: the keys of a built-in variant, and those that every variant has. */
#include "sweep/variants.h"

#include <string.h>

#include "sweep/own_code.h"
#include "sweep/problem.h"

void be_draft_builtin(be_plan *plan, const be_variant_info *info, be_draft *draft) {
    be_start_draft(plan, info, 0, draft);
    be_add_declared_axes(plan, draft);
}

static be_status find_builtin(const be_plan *plan, const be_node *name,
                              const be_variant_info **found) {
    BE_LIST(const char *) names = {0};
    for (const be_builtin *builtin = be_builtin_variants; builtin->id != NULL; builtin++) {
        const be_variant_info *info = &builtin->descriptor->info;
        if (!be_has_own_workload(plan) && strcmp(info->workload, plan->workload->name) == 0) {
            BE_PUSH(names, info->name);
            *found =
                name->kind == BE_NODE_TEXT && be_same_name(info->name, name->text) ? info : *found;
        }
    }
    size_t unused = 0;
    const be_status status =
        names.count == 0
            ? be_fail_at(name, "a workload of your own has no built-in variants; give a `source`")
            : be_read_choice(name, "variant", names.items, names.count, &unused);
    free(names.items);
    return status;
}

static be_status read_parameters(const be_node *node, be_draft *draft) {
    enum { NAME, LABEL, SIZES, TYPE, TRANSFERS, SOURCE, FIRST_AXIS };
    const char *keys[FIRST_AXIS + BE_MAX_PARAMS] = {"name", "label",     "sizes",
                                                    "type", "transfers", "source"};
    const be_node *values[BE_COUNT(keys)];
    for (size_t i = 0; i < draft->axis_count; i++) {
        keys[FIRST_AXIS + i] = draft->axes[i].name;
    }
    BE_TRY(be_read_map(node, "a variant", keys, FIRST_AXIS + draft->axis_count, values));
    for (size_t i = 0; i < draft->axis_count; i++) {
        draft->axes[i].values = values[FIRST_AXIS + i];
    }
    return BE_OK;
}

static be_status draft_by_name(be_plan *plan, const be_node *node, be_draft *draft) {
    const be_node *name = node->kind == BE_NODE_MAP ? be_map_value(node, "name") : node;
    const be_variant_info *info = NULL;
    if (name == NULL) {
        return be_fail_at(node, "a variant needs a `name`, as in {name: openmp, threads: 2}");
    }
    if (find_builtin(plan, name, &info) != BE_OK || info == NULL) {
        return BE_INVALID;
    }
    be_draft_builtin(plan, info, draft);
    return node->kind == BE_NODE_MAP ? read_parameters(node, draft) : BE_OK;
}

static be_status read_own_types(const be_plan *plan, const be_node *node, be_entry *entry) {
    BE_TRY(be_read_types(plan, node, entry->reals));
    for (size_t real = 0; real < BE_REAL_COUNT; real++) {
        if (entry->reals[real] && !plan->reals[real]) {
            return be_fail_at(node, "type: %s must be in the sweep's own `type` too",
                              be_real_names[real]);
        }
    }
    return BE_OK;
}

/* A descriptor's parameter of this name keeps the key for itself. */
static be_status read_own_transfers(const be_node *node, const be_draft *draft) {
    for (size_t i = 0; i < draft->axis_count; i++) {
        if (node != NULL && draft->axes[i].values == node) {
            return BE_OK;
        }
    }
    return be_read_choices(node, "transfers", be_transfers_names, BE_TRANSFERS_COUNT,
                           draft->entry->transfers);
}

be_status be_draft_variant(be_plan *plan, const be_node *node, const char *folder,
                           const be_sweep_context *context, be_draft *draft) {
    draft->node = node;
    BE_TRY(be_map_value(node, "source") != NULL
               ? be_draft_own_code(plan, node, folder, context, draft)
               : draft_by_name(plan, node, draft));
    BE_TRY(read_own_types(plan, be_map_value(node, "type"), draft->entry));
    BE_TRY(read_own_transfers(be_map_value(node, "transfers"), draft));
    for (size_t i = 0; i < draft->axis_count; i++) {
        BE_TRY(be_require_items(draft->axes[i].values, draft->axes[i].name));
    }
    const be_node *sizes = be_map_value(node, "sizes");
    draft->sizes = sizes != NULL ? sizes : draft->sizes;
    return be_read_text(be_map_value(node, "label"), "label", &draft->entry->label);
}

be_status be_read_variant_name(be_plan *plan, const be_node *node, const char *key,
                               const char **name) {
    if (node == NULL) {
        return BE_OK;
    }
    const char **names = be_allocate(plan->entries.count, sizeof *names);
    for (size_t i = 0; i < plan->entries.count; i++) {
        names[i] = plan->entries.items[i]->info.name;
    }
    size_t choice = 0;
    const be_status status = be_read_choice(node, key, names, plan->entries.count, &choice);
    *name = names[choice];
    free(names);
    return status == BE_OK
               ? BE_OK
               : be_fail(status, "%s (it must be among the sweep's variants)", be_last_error());
}
