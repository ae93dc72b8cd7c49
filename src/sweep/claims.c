/* Reads the sweep's claims: what the paper says of its speedups. */
#include <math.h>
#include <string.h>

#include "support/quantity.h"
#include "support/text.h"
#include "sweep/reading.h"
#include "sweep/sizes.h"
#include "sweep/sweep.h"

enum { MAX_CLAIMS = 200, MAX_ROWS = 10000 };
enum {
    NAME,
    VARIANT,
    OVER,
    AT_LEAST,
    AT_MOST,
    MEAN,
    STUDY,
    SLACK,
    TRANSFERS,
    OVER_TRANSFERS,
    OVER_TIME,
    COPY,
    OVER_COPY,
    SIZES,
    TYPE,
    DATA,
    CACHE,
    KEYS
};
static const char *const keys[KEYS] = {
    "name",      "variant", "over",      "at_least",       "at_most",   "mean",
    "study",     "slack",   "transfers", "over_transfers", "over_time", "copy",
    "over_copy", "sizes",   "type",      "data",           "cache"};

/* What the sweep measures, by the names that its results will have. */
typedef struct {
    be_words types, data, caches, transfers;
} measured;

static void add_if(be_plan *plan, be_words *words, bool wanted, const char *word) {
    *words = wanted ? be_extended(&plan->arena, *words, BE_WORDS(word)) : *words;
}

/* An entry with every cache mode and kind of transfers that any entry has. */
static be_entry all_modes(const be_plan *plan) {
    be_entry any = {0};
    for (size_t i = 0; i < plan->entries.count; i++) {
        for (size_t cache = 0; cache < BE_COUNT(any.caches); cache++) {
            any.caches[cache] |= plan->entries.items[i]->caches[cache];
        }
        for (be_transfers mode = 0; mode < BE_TRANSFERS_COUNT; mode++) {
            any.transfers[mode] |= plan->entries.items[i]->transfers[mode];
        }
    }
    return any;
}

static measured measured_by(be_plan *plan) {
    const be_entry any = all_modes(plan);
    measured all = {.transfers = be_split_words(&plan->arena, "none")};
    for (be_real_id real = 0; real < BE_REAL_COUNT; real++) {
        add_if(plan, &all.types, plan->reals[real], be_type_name(plan, real));
    }
    for (size_t i = 0; i < plan->data.count; i++) {
        add_if(plan, &all.data, true, plan->data.items[i].name);
    }
    for (size_t i = 0; i < BE_COUNT(any.caches); i++) {
        add_if(plan, &all.caches, any.caches[i], be_cache_names[i]);
    }
    for (be_transfers mode = 0; mode < BE_TRANSFERS_COUNT; mode++) {
        add_if(plan, &all.transfers, any.transfers[mode] && mode != BE_NO_TRANSFERS,
               be_transfers_names[mode]);
    }
    return all;
}

static be_status read_one_of(const be_node *node, const char *key, be_words known,
                             const char **word) {
    if (node == NULL) {
        return BE_OK;
    }
    BE_TRY(be_read_text(node, key, word));
    for (size_t i = 0; i < known.count; i++) { /* two paths may differ in case alone */
        if (strcmp(known.items[i], *word) == 0) {
            return BE_OK;
        }
    }
    size_t choice = 0;
    if (be_read_choice(node, key, known.items, known.count, &choice) != BE_OK) {
        return be_fail(BE_INVALID, "%s (a claim can name only what the sweep measures)",
                       be_last_error());
    }
    *word = known.items[choice];
    return BE_OK;
}

/* A key that is left out gives one "", which stands for all. */
static be_status read_some_of(be_plan *plan, const be_node *node, const char *key, be_words known,
                              be_words *chosen) {
    BE_TRY(be_require_items(node, key));
    chosen->count = node != NULL ? be_item_count(node) : 1;
    chosen->items = be_arena_allocate(&plan->arena, chosen->count, sizeof *chosen->items);
    chosen->items[0] = "";
    for (size_t i = 0; i < be_item_count(node); i++) {
        BE_TRY(read_one_of(be_item(node, i), key, known, &chosen->items[i]));
    }
    return BE_OK;
}

typedef struct {
    be_plan *plan;
    be_words sizes;
    const char *unknown;
} size_reader;

static void take_size(void *context, be_size size) {
    size_reader *self = context;
    be_plan *plan = self->plan;
    const char *text = be_size_text(&plan->arena, plan->workload, size.dims);
    const size_t dims_bytes = be_dim_count(plan->workload) * sizeof *size.dims;
    bool known = false;
    for (size_t i = 0; i < plan->sizes.count && !known; i++) {
        known = memcmp(plan->sizes.items[i].dims, size.dims, dims_bytes) == 0;
    }
    self->unknown = known || self->unknown != NULL ? self->unknown : text;
    self->sizes.items[self->sizes.count++] = text;
}

static be_status read_sizes(be_plan *plan, const be_node *node, be_words *sizes) {
    if (node == NULL) {
        return read_some_of(plan, NULL, keys[SIZES], (be_words){0}, sizes);
    }
    double count = 0;
    BE_TRY(be_count_sizes(plan->workload, node, &count));
    if (count > (double)(MAX_ROWS - plan->claims.count)) {
        return be_fail_at(node,
                          "claims may name %d sizes in all; without `sizes`, a claim is "
                          "about every size",
                          MAX_ROWS);
    }
    size_reader reader = {.plan = plan};
    reader.sizes.items = be_arena_allocate(&plan->arena, (size_t)count, sizeof(const char *));
    be_visit_sizes(plan->workload, node, take_size, &reader);
    *sizes = reader.sizes;
    return reader.unknown == NULL
               ? BE_OK
               : be_fail_at(node, "sizes: %s is not among the sweep's sizes", reader.unknown);
}

static void add_rows_of_input(be_plan *plan, be_claim_row row, be_words types, be_words sizes) {
    for (size_t type = 0; type < types.count; type++) {
        row.type = types.items[type];
        for (size_t size = 0; size < sizes.count; size++) {
            row.size = sizes.items[size];
            BE_PUSH(plan->claims, row);
        }
    }
}

static be_status add_rows(be_plan *plan, const be_node *node, const be_node *const *values,
                          const measured *all, be_claim_row row) {
    be_words sizes = {0}, types = {0}, data = {0}, caches = {0};
    BE_TRY(read_sizes(plan, values[SIZES], &sizes));
    BE_TRY(read_some_of(plan, values[TYPE], keys[TYPE], all->types, &types));
    BE_TRY(read_some_of(plan, values[DATA], keys[DATA], all->data, &data));
    BE_TRY(read_some_of(plan, values[CACHE], keys[CACHE], all->caches, &caches));
    const double count =
        (double)sizes.count * (double)types.count * (double)data.count * (double)caches.count;
    if (count > (double)(MAX_ROWS - plan->claims.count)) {
        return be_fail_at(node, "claims may name %d combinations of size, type, data and cache",
                          MAX_ROWS);
    }
    for (size_t cache = 0; cache < caches.count; cache++) {
        row.cache = caches.items[cache];
        for (size_t kind = 0; kind < data.count; kind++) {
            row.data = data.items[kind];
            add_rows_of_input(plan, row, types, sizes);
        }
    }
    return BE_OK;
}

/* People write a speedup as 1.5x. */
static be_status parse_factor(const char *text, double *factor) {
    be_arena arena = {0};
    size_t length = strlen(text);
    const bool percent = be_ends_with(text, "%");
    length -= percent || be_ends_with(text, "x") ? 1 : be_ends_with(text, "×") ? strlen("×") : 0;
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    const be_status status = be_parse_real(be_arena_copy(&arena, text, length), factor);
    be_arena_free(&arena);
    *factor /= percent ? 100 : 1;
    return status;
}

static be_status read_bounds(const be_node *node, const be_node *const *values, be_claim_row *row) {
    if (values[AT_LEAST] == NULL && values[AT_MOST] == NULL) {
        return be_fail_at(node, "a claim needs `at_least` or `at_most`");
    }
    BE_TRY(be_read_real(values[AT_LEAST], keys[AT_LEAST], parse_factor, &row->at_least));
    BE_TRY(be_read_real(values[AT_MOST], keys[AT_MOST], parse_factor, &row->at_most));
    if (row->at_least > row->at_most) {
        return be_fail_at(node, "no speedup is at least %g and at most %g", row->at_least,
                          row->at_most);
    }
    BE_TRY(be_read_real(values[SLACK], keys[SLACK], be_parse_seconds, &row->slack_s));
    size_t workloads = 0;
    BE_TRY(be_read_count(values[STUDY], keys[STUDY], 2, BE_MAX_SWEEPS, &workloads));
    row->study = (uint32_t)workloads;
    row->mean = workloads > 0;
    BE_TRY(be_read_switch(values[MEAN], keys[MEAN], &row->mean));
    if (workloads > 0 && !row->mean) {
        return be_fail_at(values[MEAN], "mean: a claim about a study is about its mean");
    }
    return row->mean && row->slack_s > 0
               ? be_fail_at(values[SLACK], "slack: it is about each case, and not about their mean")
               : BE_OK;
}

static const be_entry *entry_named(const be_plan *plan, const char *name) {
    for (size_t i = 0; i < plan->entries.count; i++) {
        if (be_same_name(plan->entries.items[i]->info.name, name)) {
            return plan->entries.items[i];
        }
    }
    return NULL;
}

static bool is_on_gpu(const be_plan *plan, const char *name) {
    const be_entry *entry = entry_named(plan, name);
    return entry != NULL && be_backend_is_gpu(entry->info.backend);
}

static be_status read_sides(be_plan *plan, const be_node *const *values, be_claim_row *row) {
    const be_node *over = values[OVER];
    BE_TRY(be_read_variant_name(plan, values[VARIANT], keys[VARIANT], &row->variant));
    if (values[OVER_TIME] != NULL) {
        BE_TRY(be_read_real(values[OVER_TIME], keys[OVER_TIME], be_parse_seconds, &row->over_s));
        return over == NULL ? BE_OK
                            : be_fail_at(over, "a claim has `over` or `over_time`, not both");
    }
    row->over_roofline = over != NULL && over->kind == BE_NODE_TEXT &&
                         be_same_name(over->text, "roofline") &&
                         entry_named(plan, over->text) == NULL;
    if (!row->over_roofline) {
        row->over = plan->baseline;
        return be_read_variant_name(plan, over, keys[OVER], &row->over);
    }
    return plan->ceilings ? BE_OK : be_fail_at(over, "over: a roofline needs `ceilings: true`");
}

/* A side on the CPU has no copies to pay for. One on the GPU pays as the other does, unless the
 * claim says otherwise. */
static be_status read_transfers(const be_plan *plan, const be_node *node,
                                const be_node *const *values, const measured *all,
                                be_claim_row *row) {
    const char *own = "none";
    BE_TRY(read_one_of(values[TRANSFERS], keys[TRANSFERS], all->transfers, &own));
    const char *other = own;
    BE_TRY(read_one_of(values[OVER_TRANSFERS], keys[OVER_TRANSFERS], all->transfers, &other));
    row->transfers = strcmp(own, "none") != 0 && is_on_gpu(plan, row->variant) ? own : "";
    row->over_transfers = strcmp(other, "none") != 0 && is_on_gpu(plan, row->over) ? other : "";
    const bool asked = strcmp(own, "none") != 0 || strcmp(other, "none") != 0;
    if (asked && row->transfers[0] == '\0' && row->over_transfers[0] == '\0') {
        return be_fail_at(node, "the claim names transfers, but only code on the GPU has any");
    }
    return BE_OK;
}

static be_status read_copy(const be_node *node, const char *key, const char *transfers,
                           const char **copy) {
    static const char *const directions[] = {"in", "out"};
    size_t choice = 0;
    *copy = "";
    if (node == NULL) {
        return BE_OK;
    }
    BE_TRY(be_read_choice(node, key, directions, BE_COUNT(directions), &choice));
    *copy = directions[choice];
    return transfers[0] != '\0'
               ? BE_OK
               : be_fail_at(node, "%s: only a side on the GPU with `transfers` has copies", key);
}

static be_status read_copies(const be_node *node, const be_node *const *values, be_claim_row *row) {
    BE_TRY(read_copy(values[COPY], keys[COPY], row->transfers, &row->copy));
    BE_TRY(read_copy(values[OVER_COPY], keys[OVER_COPY], row->over_transfers, &row->over_copy));
    if (row->copy[0] != '\0' && row->over_roofline) {
        return be_fail_at(values[COPY], "copy: a roofline bounds a call, not a copy");
    }
    if (strcmp(row->variant, row->over) == 0 && strcmp(row->transfers, row->over_transfers) == 0 &&
        strcmp(row->copy, row->over_copy) == 0) {
        return be_fail_at(node, "the claim sets %s against itself; `over` names the other side",
                          row->variant);
    }
    return BE_OK;
}

static be_status read_claim(be_plan *plan, const be_node *node, const measured *all) {
    const be_node *values[KEYS];
    BE_TRY(be_read_map(node, "a claim", keys, KEYS, values));
    if (values[NAME] == NULL || values[VARIANT] == NULL) {
        return be_fail_at(node, "a claim needs a `name` and a `variant`");
    }
    be_claim_row row = {.name = "", .variant = "", .over = "", .at_least = NAN, .at_most = NAN};
    BE_TRY(be_read_text(values[NAME], keys[NAME], &row.name));
    for (size_t i = 0; i < plan->claims.count; i++) {
        if (be_same_name(plan->claims.items[i].name, row.name)) {
            return be_fail_at(values[NAME], "another claim is already named '%s'", row.name);
        }
    }
    BE_TRY(read_sides(plan, values, &row));
    BE_TRY(read_bounds(node, values, &row));
    BE_TRY(read_transfers(plan, node, values, all, &row));
    BE_TRY(read_copies(node, values, &row));
    return add_rows(plan, node, values, all, row);
}

be_status be_read_claims(be_reading *in, const be_node *claims) {
    if (be_item_count(claims) > MAX_CLAIMS) {
        return be_fail_at(claims, "claims: the limit is %d", MAX_CLAIMS);
    }
    const measured all = measured_by(in->plan);
    for (size_t i = 0; i < be_item_count(claims); i++) {
        BE_TRY(read_claim(in->plan, be_item(claims, i), &all));
    }
    return BE_OK;
}
