/* The keys at the top level of a sweep file. */
#include "sweep/sweep.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "support/quantity.h"
#include "sweep/reading.h"

enum { MAX_VARIANTS = 1000 };
static const double USUAL_MARGIN = 0.1, USUAL_TIMEOUT_S = 60;

static be_status read_type(be_reading *in, const be_node *node) {
    return be_read_types(in->plan, node, in->plan->reals);
}

static be_status read_sizes(be_reading *in, const be_node *node) {
    in->sizes = node;
    for (size_t i = 0; node == NULL && i < in->plan->data.count; i++) {
        if (be_dim_count(in->plan->workload) > 0 &&
            !be_data_has_size(in->plan, &in->plan->data.items[i])) {
            return be_fail_at(in->root, "the sweep has no `sizes`");
        }
    }
    return BE_OK;
}

static be_status read_title(be_reading *in, const be_node *node) {
    const bool is_blank = node != NULL && node->kind == BE_NODE_TEXT && node->text[0] == '\0';
    return be_read_text(is_blank ? NULL : node, "title", &in->plan->title);
}

static be_status read_timeout(be_reading *in, const be_node *node) {
    be_plan *plan = in->plan;
    plan->timeout_s = fmax(USUAL_TIMEOUT_S, 2 * plan->max_time_s);
    BE_TRY(be_read_real(node, "timeout", be_parse_seconds, &plan->timeout_s));
    /* Sampling that ran into the timeout would call good code hung. */
    plan->max_time_s = fmin(plan->max_time_s, plan->timeout_s / 2);
    return BE_OK;
}

/* A percentage, or a switch for the usual one. */
static be_status read_margin(const be_node *node, const char *key, double *margin) {
    if (node->kind == BE_NODE_TEXT && !isalpha((unsigned char)node->text[0])) {
        return be_read_real(node, key, be_parse_fraction, margin);
    }
    bool on = false;
    BE_TRY(be_read_switch(node, key, &on));
    *margin = on ? USUAL_MARGIN : 0;
    return BE_OK;
}

static be_status read_tune(be_reading *in, const be_node *node) {
    return read_margin(node, "tune", &in->plan->tune);
}

static be_status read_refine(be_reading *in, const be_node *node) {
    BE_TRY(read_margin(node, "refine", &in->plan->refine));
    if (in->plan->refine > 0 && in->plan->shards > 1) {
        return be_fail_at(node,
                          "refine needs every size in one run, so it cannot be used with shards");
    }
    return BE_OK;
}

static be_status read_counters(be_reading *in, const be_node *node) {
    BE_TRY(be_read_switch(node, "counters", &in->plan->counters));
    if (in->plan->counters && !in->plan->trace) {
        return be_fail_at(node, "counters are added to the traces, so they need `trace: true`");
    }
    return BE_OK;
}

static be_status read_all_builtins(be_reading *in) {
    const be_node *workload = be_map_value(in->root, "workload");
    if (be_has_own_workload(in->plan)) {
        return be_fail_at(workload, "a workload of your own needs `variants` with a `source`");
    }
    const be_words names = be_builtin_names(in->plan);
    for (size_t i = 0; i < names.count; i++) {
        const be_node *place = in->sizes != NULL ? in->sizes : workload;
        BE_TRY(be_read_variant(in, be_text_node(&in->plan->arena, place, names.items[i])));
    }
    return BE_OK;
}

static be_status read_variants(be_reading *in, const be_node *node) {
    BE_TRY(node != NULL ? be_require_items(node, "variants") : read_all_builtins(in));
    if (be_item_count(node) > MAX_VARIANTS) {
        return be_fail_at(node, "variants: the limit is %d items", MAX_VARIANTS);
    }
    for (size_t i = 0; i < be_item_count(node); i++) {
        BE_TRY(be_read_variant(in, be_item(node, i)));
    }
    return be_expand_drafts(in);
}

static be_status read_baseline(be_reading *in, const be_node *node) {
    return be_read_variant_name(in->plan, node, "baseline", &in->plan->baseline);
}

#define INTO(kind, field) .type = BE_KEY_##kind, .offset = offsetof(be_plan, field)

static const be_key TIMING_KEYS[] = {
    {"precision", "sampling stops once the median is known this closely", "1%",
     INTO(FRACTION, precision)},
    {"trials", "the separate processes that measure each case, from 1 to 100", "3",
     INTO(WHOLE, trials), .least = 1, .most = 100},
    {"spare_trials", "the most trials that a case may add to get three undisturbed ones", "0",
     INTO(WHOLE, spare_trials), .most = 100},
    {"max_time", "the longest that one trial of one case samples; at most half the timeout", "1s",
     INTO(SECONDS, max_time_s)},
    {"timeout", "after this, one trial of one case is ended",
     .otherwise = "60s, or twice `max_time`", .read = read_timeout},
    {0},
};

const be_key be_sweep_keys[] = {
    {"workload",
     "a built-in workload, the path of your own file in C or C++, or a map that declares one",
     .otherwise = "required", .read = be_read_workload, .option = {"NAME"}},
    {"type", "`float`, `double`, or both, where the workload has both", .otherwise = "`float`",
     .read = read_type, .option = {"LIST", BE_OPTION_LIST}},
    {"scalars", "values for the workload's scalars", .otherwise = "the workload's own",
     .read = be_read_scalars, .option = {"NAME=VALUE", BE_OPTION_PAIRS}},
    {"seed", "for the inputs and the order of cases", "1", INTO(WHOLE, seed), .most = BE_MAX_COUNT},
    /* Files are read here, with the types, the scalars and the seed. */
    {"data", "the workload's kinds of input, or files or folders", .otherwise = "its first kind",
     .read = be_read_data, .option = {"LIST", BE_OPTION_LIST}},
    {"sizes", "sizes, such as `1024` or `35x79x19`",
     .otherwise = "required, unless all inputs are files", .read = read_sizes,
     .option = {"LIST", BE_OPTION_LIST, .otherwise = "awkward and large ones"}},
    {"title", "text for reports and figures", .read = read_title},
    {"cache", "`warm`, `cold`, or both", "warm", INTO(CHOICES, caches), .choices = be_cache_names,
     .choice_count = BE_COUNT(be_cache_names)},
    {"transfers",
     "how the operands are copied for the total: any of `pinned`, `pageable`, `staged` and `none`",
     "pinned", INTO(CHOICES, transfers), .choices = be_transfers_names,
     .choice_count = BE_TRANSFERS_COUNT},
    {"timing", "how long and how often each case is measured", .type = BE_KEY_MAP,
     .inner = TIMING_KEYS},
    {"tune", "drops parameter values early that are slower by a margin; `true` is `10%`", "false",
     .read = read_tune},
    {"refine",
     "adds square sizes until each break-even is bracketed this closely, or only ties remain; "
     "`true` is `10%`",
     "false", .read = read_refine},
    {"energy", "measures joules per call on the GPU, in about 2 s for each case and trial", "false",
     INTO(SWITCH, energy)},
    {"trace", "makes the extra calls that give device times", "true", INTO(SWITCH, trace)},
    {"counters",
     "adds hardware counters for `explain`, by `ncu`, in some seconds for each GPU case", "false",
     .read = read_counters},
    {"ceilings", "measures the machine's ceilings, which the roofline needs", "true",
     INTO(SWITCH, ceilings)},
    {"variants", "names, or maps of a variant's keys", .otherwise = "all of the workload's",
     .read = read_variants},
    {"reference",
     "the variant whose output is right, for a workload that the sweep declares; a map of a "
     "variant's keys gives one that is not timed",
     .read = be_read_reference},
    {"verify", "how to tell that a whole program ran right, or `none`",
     .otherwise = "required for whole programs", .read = be_read_verify},
    {"baseline", "the variant that speedups are over",
     .otherwise = "the fastest CPU case at each size", .read = read_baseline},
    {"figures", "the figures that `plot` draws", .otherwise = "all that the data supports",
     .read = be_read_figures},
    {"claims", "statements about the speedups, which `claims` judges", .read = be_read_claims},
    {0},
};

static be_status read_sweep(const be_node *root, const char *folder,
                            const be_sweep_context *context, be_plan *plan) {
    be_reading in = {.plan = plan, .context = context, .folder = folder, .root = root};
    plan->shard = context->shard;
    plan->shards = context->shards;
    const be_status status = be_read_keys(&in, be_sweep_keys, root, "a sweep", plan);
    free(in.drafts.items);
    return status;
}

be_status be_sweep_from_tree(const be_node *root, const be_sweep_context *context, be_plan *plan) {
    *plan = be_plan_empty();
    return read_sweep(root, ".", context, plan);
}

be_status be_sweep_parse(const char *path, be_bytes bytes, const be_sweep_context *context,
                         be_plan *plan) {
    *plan = be_plan_empty();
    plan->name = be_path_stem(&plan->arena, path);
    const be_node *root = NULL;
    BE_TRY(be_yaml_parse(&plan->arena, path, bytes, &root, &plan->text));
    return read_sweep(root, be_path_folder(&plan->arena, path), context, plan);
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
