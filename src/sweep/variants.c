/* Reads an item that names a built-in variant. */
#include "sweep/variants.h"

#include <string.h>

#include "model/catalog.h"
#include "support/text.h"

void be_draft_builtin(be_plan *plan, const be_variant_info *info, be_draft *draft) {
    draft->entry = be_arena_allocate(&plan->arena, 1, sizeof *draft->entry);
    *draft->entry = (be_entry){.info = *info, .label = ""};
    if (info->params == NULL) {
        return;
    }
    draft->axes = be_arena_allocate(&plan->arena, BE_MAX_PARAMS, sizeof *draft->axes);
    for (char *rest = be_arena_text(&plan->arena, info->params);
         rest != NULL && draft->axis_count < BE_MAX_PARAMS;) {
        char *spec = strsep(&rest, " ");
        be_axis axis = {.name = strsep(&spec, "=")};
        axis.spec = spec != NULL ? spec : "auto";
        if (strcmp(axis.name, "threads") == 0 && !be_backend_is_gpu(info->backend)) {
            axis.kind = BE_AXIS_THREADS;
        } else if (strchr(axis.spec, '|') != NULL) {
            axis.kind = BE_AXIS_WORD;
        }
        draft->axes[draft->axis_count++] = axis;
    }
}

static be_status find_builtin(const be_plan *plan, const be_node *name,
                              const be_variant_info **found) {
    BE_LIST(const char *) names = {0};
    for (const be_variant_info *info = be_catalog; info->name != NULL; info++) {
        if (plan->workload_library == NULL && strcmp(info->workload, plan->workload->name) == 0) {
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
    enum { NAME, LABEL, SIZES, SOURCE, FIRST_AXIS };
    const char *keys[FIRST_AXIS + BE_MAX_PARAMS] = {"name", "label", "sizes", "source"};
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

be_status be_draft_variant(be_plan *plan, const be_node *node, const char *folder,
                           be_draft *draft) {
    const be_node *name = node->kind == BE_NODE_MAP ? be_map_value(node, "name") : node;
    const be_variant_info *info = NULL;
    const be_status builtin = name != NULL ? find_builtin(plan, name, &info) : BE_INVALID;
    draft->node = node;
    if (be_map_value(node, "source") != NULL) {
        if (info != NULL) {
            return be_fail_at(node, "'%s' is a built-in variant; give yours another name",
                              info->name);
        }
        BE_TRY(be_draft_own_code(plan, node, folder, draft));
    } else if (name == NULL) {
        return be_fail_at(node, "a variant needs a `name`, as in {name: openmp, threads: 2}");
    } else if (builtin != BE_OK || info == NULL) {
        return BE_INVALID;
    } else {
        be_draft_builtin(plan, info, draft);
        BE_TRY(node->kind == BE_NODE_MAP ? read_parameters(node, draft) : BE_OK);
    }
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
