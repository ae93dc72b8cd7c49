/* Reads the sweep's choice of figures. */
#include <string.h>

#include "model/figure_kinds.h"
#include "support/text.h"
#include "sweep/reading.h"

enum { MAX_FIGURES = 64, MAX_SERIES = 64 };
enum { KIND, TITLE, VARIANTS, LABELS, KEYS };

static be_status check_labels(be_plan *plan, const be_node *labels) {
    if (labels != NULL && labels->kind != BE_NODE_MAP) {
        return be_fail_at(labels,
                          "labels takes variants with their labels, as in {cublas: cuBLAS}");
    }
    for (size_t i = 0; labels != NULL && i < labels->count; i += 2) {
        const char *text = NULL;
        BE_TRY(be_read_variant_name(plan, labels->items[i], "variant", &text));
        BE_TRY(be_read_text(labels->items[i + 1], "a label", &text));
    }
    return BE_OK;
}

static void add_series(be_plan *plan, be_figure_choice choice, const be_node *labels) {
    for (size_t i = plan->figures.count;
         i > 0 && plan->figures.items[i - 1].figure == choice.figure; i--) {
        if (strcmp(plan->figures.items[i - 1].variant, choice.variant) == 0) {
            return;
        }
    }
    const be_node *label = labels != NULL ? be_map_value(labels, choice.variant) : NULL;
    choice.label = label != NULL ? label->text : "";
    BE_PUSH(plan->figures, choice);
}

static be_status read_kind(const be_node *node, const char **name) {
    const char *names[BE_FIGURE_KIND_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < BE_FIGURE_KIND_COUNT; i++) {
        names[count] = be_figure_kinds[i].name;
        count += !be_figure_kinds[i].spans_workloads;
    }
    size_t chosen = 0;
    BE_TRY(be_read_choice(node, "kind of figure", names, count, &chosen));
    *name = names[chosen];
    return BE_OK;
}

static be_status read_figure(be_plan *plan, const be_node *node, uint32_t number) {
    static const char *const keys[KEYS] = {"kind", "title", "variants", "labels"};
    const be_node *values[KEYS] = {node};
    BE_TRY(node->kind == BE_NODE_MAP ? be_read_map(node, "a figure", keys, KEYS, values) : BE_OK);
    if (values[KIND] == NULL || be_item_count(values[VARIANTS]) > MAX_SERIES) {
        return be_fail_at(node, "a figure needs a `kind`, and may name %d variants", MAX_SERIES);
    }
    be_figure_choice choice = {number, "", "", "", ""};
    BE_TRY(read_kind(values[KIND], &choice.kind));
    BE_TRY(be_read_text(values[TITLE], "title", &choice.title));
    BE_TRY(be_require_items(values[VARIANTS], "variants"));
    BE_TRY(check_labels(plan, values[LABELS]));
    for (size_t i = 0; i < be_item_count(values[VARIANTS]); i++) {
        BE_TRY(
            be_read_variant_name(plan, be_item(values[VARIANTS], i), "variant", &choice.variant));
        add_series(plan, choice, values[LABELS]);
    }
    if (values[VARIANTS] == NULL && values[LABELS] == NULL) {
        add_series(plan, choice, NULL);
    }
    for (size_t i = 0;
         values[VARIANTS] == NULL && values[LABELS] != NULL && i < plan->entries.count; i++) {
        choice.variant = plan->entries.items[i]->info.name;
        add_series(plan, choice, values[LABELS]);
    }
    return BE_OK;
}

be_status be_read_figures(be_reading *in, const be_node *figures) {
    if (be_item_count(figures) > MAX_FIGURES) {
        return be_fail_at(figures, "figures: the limit is %d", MAX_FIGURES);
    }
    for (uint32_t i = 0; i < be_item_count(figures); i++) {
        BE_TRY(read_figure(in->plan, be_item(figures, i), i));
    }
    return BE_OK;
}
