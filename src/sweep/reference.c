/* Reads which variant says what is right. */
#include <string.h>

#include "sweep/reading.h"

/* It is read as any variant is, and then taken out of the plan, as it has no cases. */
static be_status read_untimed(be_reading *in, const be_node *node, be_setting *setting) {
    be_plan *plan = in->plan;
    be_reading aside = {
        .plan = plan, .context = in->context, .folder = be_folder_of(in, node), .root = in->root};
    const size_t entries = plan->entries.count;
    const size_t settings = plan->settings.count;
    be_status status = be_read_variant(&aside, node);
    if (status == BE_OK && be_count_settings(aside.draft) > BE_MAX_CASES) {
        status = be_fail_at(node, "reference: it has too many settings");
    }
    status = status == BE_OK ? be_expand_settings(plan, aside.drafts.items[0], 1) : status;
    if (status == BE_OK) {
        *setting = plan->settings.items[settings];
    }
    plan->entries.count = entries;
    plan->settings.count = settings;
    free(aside.drafts.items);
    return status;
}

static be_status read_timed(be_plan *plan, const be_node *node, be_setting *setting) {
    BE_TRY(be_read_variant_name(plan, node, "reference", &plan->reference));
    for (size_t i = plan->settings.count; i-- > 0;) {
        if (strcmp(plan->settings.items[i].entry->info.name, plan->reference) == 0) {
            *setting = plan->settings.items[i];
        }
    }
    return BE_OK;
}

be_status be_read_reference(be_reading *in, const be_node *node) {
    be_plan *plan = in->plan;
    if (be_is_of_programs(plan)) {
        return be_read_variant_name(plan, node, "reference", &plan->reference);
    }
    if (!plan->workload->by_variant) {
        return node == NULL ? BE_OK
                            : be_fail_at(node,
                                         "reference: %s has its own; this key is for a workload "
                                         "that the sweep declares",
                                         plan->workload->name);
    }
    if (node == NULL) {
        return be_fail_at(be_map_value(in->root, "workload"),
                          "%s needs `reference: NAME`, the variant whose output is right",
                          plan->workload->name);
    }
    be_setting *setting = be_arena_allocate(&plan->arena, 1, sizeof *setting);
    BE_TRY(node->kind == BE_NODE_MAP ? read_untimed(in, node, setting)
                                     : read_timed(plan, node, setting));
    if (setting->entry->info.backend != be_cpu_backend) {
        return be_fail_at(node, "reference: %s must be plain code for the CPU",
                          setting->entry->info.name);
    }
    plan->oracle = setting;
    return BE_OK;
}
