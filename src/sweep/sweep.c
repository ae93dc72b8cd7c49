/* Reads the top level of a sweep file. docs/sweeps.md describes every key. */
#include "sweep/sweep.h"

#include <ctype.h>
#include <string.h>

#include "support/quantity.h"
#include "sweep/problem.h"
#include "sweep/sizes.h"
#include "sweep/variants.h"

enum { MAX_TRIALS = 100, MAX_VARIANTS = 1000 };
static const double DEFAULT_MARGIN = 0.1;

enum {
    WORKLOAD,
    SIZES,
    VARIANTS,
    TITLE,
    BASELINE,
    CACHE,
    TRANSFERS,
    SEED,
    TIMING,
    TUNE,
    REFINE,
    ENERGY,
    CEILINGS,
    FIGURES,
    TYPE,
    DATA,
    SCALARS,
    TRACE,
    CLAIMS,
    KEYS
};
static const char *const keys[KEYS] = {"workload", "sizes",     "variants", "title",   "baseline",
                                       "cache",    "transfers", "seed",     "timing",  "tune",
                                       "refine",   "energy",    "ceilings", "figures", "type",
                                       "data",     "scalars",   "trace",    "claims"};

static be_status read_timing(be_plan *plan, const be_node *node) {
    enum { PRECISION, TRIALS, MAX_TIME, TIMEOUT, COUNT };
    static const char *const names[COUNT] = {"precision", "trials", "max_time", "timeout"};
    const be_node *values[COUNT];
    BE_TRY(be_read_map(node, "timing", names, COUNT, values));
    BE_TRY(be_read_real(values[PRECISION], "precision", be_parse_fraction, &plan->precision));
    BE_TRY(be_read_count(values[TRIALS], "trials", 1, MAX_TRIALS, &plan->trials));
    BE_TRY(be_read_real(values[MAX_TIME], "max_time", be_parse_seconds, &plan->max_time_s));
    if (values[TIMEOUT] == NULL && plan->timeout_s < 2 * plan->max_time_s) {
        plan->timeout_s = 2 * plan->max_time_s;
    }
    BE_TRY(be_read_real(values[TIMEOUT], "timeout", be_parse_seconds, &plan->timeout_s));
    /* Sampling that ran into the timeout would call good code hung. */
    if (plan->max_time_s > plan->timeout_s / 2) {
        plan->max_time_s = plan->timeout_s / 2;
    }
    return BE_OK;
}

/* A percentage, or a switch for the default one. */
static be_status read_margin(const be_node *node, const char *key, double *margin) {
    if (node != NULL && node->kind == BE_NODE_TEXT && !isalpha((unsigned char)node->text[0])) {
        return be_read_real(node, key, be_parse_fraction, margin);
    }
    bool on = false;
    BE_TRY(be_read_switch(node, key, &on));
    *margin = on ? DEFAULT_MARGIN : 0;
    return BE_OK;
}

static be_status read_settings(be_plan *plan, const be_node *const *values) {
    size_t seed = plan->seed;
    const be_node *title = values[TITLE];
    const bool is_blank = title != NULL && title->kind == BE_NODE_TEXT && title->text[0] == '\0';
    BE_TRY(be_read_text(is_blank ? NULL : title, "title", &plan->title));
    BE_TRY(be_read_choices(values[CACHE], "cache", be_cache_names, 2, plan->caches));
    BE_TRY(be_read_choices(values[TRANSFERS], "transfers", be_transfers_names, BE_TRANSFERS_COUNT,
                           plan->transfers));
    BE_TRY(be_read_count(values[SEED], "seed", 0, BE_MAX_COUNT, &seed));
    plan->seed = seed;
    BE_TRY(read_timing(plan, values[TIMING]));
    BE_TRY(read_margin(values[TUNE], "tune", &plan->tune));
    BE_TRY(read_margin(values[REFINE], "refine", &plan->refine));
    if (plan->refine > 0 && plan->shards > 1) {
        return be_fail_at(values[REFINE], "refine needs every size in one run, so it cannot be "
                                          "used with shards");
    }
    BE_TRY(be_read_switch(values[ENERGY], "energy", &plan->energy));
    BE_TRY(be_read_switch(values[TRACE], "trace", &plan->trace));
    return be_read_switch(values[CEILINGS], "ceilings", &plan->ceilings);
}

typedef BE_LIST(be_draft) draft_list;

static be_status add_draft(be_plan *plan, draft_list *drafts, be_draft draft) {
    for (size_t i = 0; i < drafts->count; i++) {
        const be_entry *other = drafts->items[i].entry;
        if ((other->own != NULL || draft.entry->own != NULL) &&
            be_same_name(other->info.name, draft.entry->info.name)) {
            return be_fail_at(draft.node, "the name '%s' is already used on line %u",
                              other->info.name, drafts->items[i].node->line);
        }
    }
    BE_PUSH(*drafts, draft);
    BE_PUSH(plan->entries, draft.entry);
    return BE_OK;
}

static be_status draft_variants(be_plan *plan, const be_node *const *values, const char *folder,
                                const be_sweep_context *context, draft_list *drafts) {
    const be_node *variants = values[VARIANTS];
    BE_TRY(be_require_items(variants, "variants"));
    if (be_item_count(variants) > MAX_VARIANTS) {
        return be_fail_at(variants, "variants: the limit is %d items", MAX_VARIANTS);
    }
    for (size_t i = 0; i < be_item_count(variants); i++) {
        be_draft draft = {.sizes = values[SIZES]};
        BE_TRY(be_draft_variant(plan, be_item(variants, i), folder, context, &draft));
        BE_TRY(add_draft(plan, drafts, draft));
    }
    if (variants == NULL && be_has_own_workload(plan)) {
        return be_fail_at(values[WORKLOAD],
                          "a workload of your own needs `variants` with a `source`");
    }
    for (const be_builtin *builtin = be_builtin_variants; variants == NULL && builtin->id != NULL;
         builtin++) {
        const be_variant_info *info = &builtin->descriptor->info;
        if (strcmp(info->workload, plan->workload->name) == 0) {
            be_draft draft = {.node = values[values[SIZES] ? SIZES : WORKLOAD],
                              .sizes = values[SIZES]};
            be_draft_builtin(plan, info, &draft);
            BE_TRY(add_draft(plan, drafts, draft));
        }
    }
    return BE_OK;
}

static be_status check_case_count(const be_plan *plan, const be_node *sizes,
                                  const draft_list *drafts) {
    double shared_sizes = 0;
    double cases = 0;
    BE_TRY(be_count_sizes(plan->workload, sizes, &shared_sizes));
    for (size_t i = 0; i < drafts->count; i++) {
        const be_draft *draft = &drafts->items[i];
        double count = shared_sizes;
        BE_TRY(draft->sizes == sizes ? BE_OK
                                     : be_count_sizes(plan->workload, draft->sizes, &count));
        cases += be_count_settings(draft) * be_cases_per_setting(plan, draft->entry, count);
        if (cases > BE_MAX_CASES) {
            return be_fail_at(count > BE_MAX_CASES ? draft->sizes : draft->node,
                              "the sweep has %.0f cases or more; the limit is %d", cases,
                              BE_MAX_CASES);
        }
    }
    return BE_OK;
}

static size_t max_threads_of(const be_draft *draft, const be_sweep_context *context) {
    return context->most_threads != NULL
               ? context->most_threads(draft->entry->info.backend, context->max_threads)
               : context->max_threads;
}

static be_status read_cases(be_plan *plan, const be_node *const *values, const char *folder,
                            const be_sweep_context *context, draft_list *drafts) {
    BE_TRY(draft_variants(plan, values, folder, context, drafts));
    BE_TRY(check_case_count(plan, values[SIZES], drafts));
    BE_TRY(be_read_variant_name(plan, values[BASELINE], "baseline", &plan->baseline));
    BE_TRY(be_read_figures(plan, values[FIGURES]));
    for (size_t i = 0; i < drafts->count; i++) {
        BE_TRY(be_expand_settings(plan, &drafts->items[i],
                                  max_threads_of(&drafts->items[i], context)));
    }
    BE_TRY(
        be_at(values[WORKLOAD], "workload", be_expand_cases(plan, drafts->items, drafts->count)));
    return be_read_claims(plan, values[CLAIMS]);
}

static be_status read_problem(be_plan *plan, const be_node *root, const be_node *const *values,
                              const char *folder, const be_sweep_context *context) {
    BE_TRY(be_read_workload(plan, values[WORKLOAD], folder, context));
    BE_TRY(be_read_types(plan, values[TYPE], plan->reals));
    BE_TRY(be_read_scalars(plan, values[SCALARS]));
    BE_TRY(be_read_data(plan, values[DATA], folder));
    for (size_t i = 0; values[SIZES] == NULL && i < plan->data.count; i++) {
        if (plan->data.items[i].path == NULL) { /* a file brings its own size */
            return be_fail_at(root, "the sweep has no `sizes`");
        }
    }
    return BE_OK;
}

be_status be_sweep_parse(const char *path, be_bytes bytes, const be_sweep_context *context,
                         be_plan *plan) {
    *plan = be_plan_empty();
    plan->shard = context->shard;
    plan->shards = context->shards;
    plan->name = be_path_stem(&plan->arena, path);
    const char *folder = be_path_folder(&plan->arena, path);
    const be_node *root = NULL;
    const be_node *values[KEYS];
    BE_TRY(be_yaml_parse(&plan->arena, path, bytes, &root, &plan->text));
    BE_TRY(be_read_map(root, "a sweep", keys, KEYS, values));
    if (values[WORKLOAD] == NULL) {
        return be_fail_at(root, "the sweep has no `workload`");
    }
    BE_TRY(read_settings(plan, values));
    BE_TRY(read_problem(plan, root, values, folder, context));
    draft_list drafts = {0};
    const be_status status = read_cases(plan, values, folder, context, &drafts);
    free(drafts.items);
    return status;
}

be_status be_sweep_read(const char *path, const be_sweep_context *context, be_plan *plan) {
    *plan = be_plan_empty();
    be_arena arena = {0};
    be_bytes bytes = {0};
    be_status status = be_file_read(&arena, path, BE_MAX_SWEEP_BYTES, &bytes);
    status = status == BE_OK ? be_sweep_parse(path, bytes, context, plan) : status;
    be_arena_free(&arena);
    return status;
}
