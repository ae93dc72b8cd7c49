/* Crosses settings with sizes, and shares the sizes out among shards. */
#include <search.h>
#include <string.h>

#include "edge/shape.h"
#include "sweep/reading.h"
#include "sweep/sizes.h"
#include "sweep/sweep.h"

/* Shards must come out the same on every machine, so their costs assume this many threads. */
enum { NOMINAL_THREADS = 8, MODES = 2 * BE_TRANSFERS_COUNT };

/* Transfers mean nothing on the CPU, which gets one case for each cache mode. */
static bool has_mode(const be_entry *entry, size_t mode) {
    const size_t transfers = mode % BE_TRANSFERS_COUNT;
    /* Code that does its own copies gets plain pageable memory, however it then copies it. */
    if (entry->info.host_operands && (transfers == BE_STAGED || transfers == BE_PAGEABLE)) {
        return entry->caches[mode / BE_TRANSFERS_COUNT] && transfers == BE_PAGEABLE &&
               (entry->transfers[BE_PAGEABLE] || entry->transfers[BE_STAGED]);
    }
    return entry->caches[mode / BE_TRANSFERS_COUNT] &&
           (be_backend_is_gpu(entry->info.backend) ? entry->transfers[transfers]
                                                   : transfers == BE_NO_TRANSFERS);
}

static double cases_per_setting(const be_plan *plan, const be_entry *entry, double sizes) {
    double modes = 0;
    double problems = 0;
    for (size_t mode = 0; mode < MODES; mode++) {
        modes += has_mode(entry, mode);
    }
    for (size_t i = 0; i < plan->data.count; i++) {
        problems += be_data_has_size(plan, &plan->data.items[i]) ? 1 : sizes;
    }
    return modes * problems * (entry->reals[BE_REAL_FLOAT] + entry->reals[BE_REAL_DOUBLE]);
}

static uint64_t id_of(const be_plan *plan, size_t size, size_t setting, size_t mode) {
    return (size * plan->settings.count + setting) * MODES + mode;
}

static void add_cases(be_plan *plan, const be_entry *entry, size_t size) {
    for (size_t i = entry->first_setting; i < entry->first_setting + entry->setting_count; i++) {
        for (size_t mode = 0; mode < MODES; mode++) {
            if (has_mode(entry, mode)) {
                BE_PUSH(plan->cases,
                        (be_case){id_of(plan, size, i, mode), size, i, mode >= BE_TRANSFERS_COUNT,
                                  (be_transfers)(mode % BE_TRANSFERS_COUNT)});
            }
        }
    }
}

typedef struct {
    be_size size;
    size_t index;
} known_size;

typedef struct {
    be_plan *plan;
    be_entry *entry;
    be_real_id real;
    size_t data;
    be_arena arena;
    void *known;
} crossing;

static int by_dims(const void *left, const void *right) {
    const be_size *a = left;
    const be_size *b = right;
    if (a->real != b->real || a->data != b->data) {
        return a->real != b->real ? BE_ORDER(a->real, b->real) : BE_ORDER(a->data, b->data);
    }
    return memcmp(a->dims, b->dims, sizeof a->dims);
}

/* Until the workload is asked, each derived size is taken to be like the first dimension. */
static be_size with_choices(const be_plan *plan, be_size size, be_real_id real, size_t data) {
    size.real = real;
    size.data = data;
    for (size_t i = be_dim_count(plan->workload); i < be_extent_count(plan->workload); i++) {
        size.dims[i] = size.dims[0];
    }
    return size;
}

static size_t index_of(crossing *self, be_size size) {
    known_size *const *found = tfind(&size, &self->known, by_dims);
    if (found != NULL) {
        return (*found)->index;
    }
    known_size *fresh = be_arena_allocate(&self->arena, 1, sizeof *fresh);
    *fresh = (known_size){size, self->plan->sizes.count};
    be_allocated(tsearch(fresh, &self->known, by_dims));
    BE_PUSH(self->plan->sizes, size);
    return fresh->index;
}

static void cross(void *context, be_size size) {
    crossing *self = context;
    be_entry *entry = self->entry;
    add_cases(self->plan, entry,
              index_of(self, with_choices(self->plan, size, self->real, self->data)));
    if (be_size_is_square(self->plan->workload, size.dims)) {
        const size_t extent = size.dims[0];
        entry->least_square = extent < entry->least_square ? extent : entry->least_square;
        entry->greatest_square = extent > entry->greatest_square ? extent : entry->greatest_square;
    }
}

static void cross_data(crossing *self, const be_node *sizes) {
    const be_data_choice *data = &self->plan->data.items[self->data];
    if (!be_data_has_size(self->plan, data)) {
        be_visit_sizes(self->plan->workload, sizes, cross, self);
        return;
    }
    be_size size = {.real = self->real, .data = self->data, .shaped = true};
    memcpy(size.dims, data->dims[self->real], sizeof size.dims);
    add_cases(self->plan, self->entry, index_of(self, size));
}

static int by_name_and_params(const void *left, const void *right) {
    const be_setting *a = left;
    const be_setting *b = right;
    const int names = strcmp(a->entry->info.name, b->entry->info.name);
    return names != 0 ? names : strcmp(a->params, b->params);
}

/* `threads: [1, 2, max]` on two cores names one setting twice. */
static void find_alike(be_plan *plan) {
    void *seen = NULL;
    for (size_t i = 0; i < plan->settings.count; i++) {
        be_setting *const *first =
            be_allocated(tsearch(&plan->settings.items[i], &seen, by_name_and_params));
        plan->settings.items[i].first_alike = (size_t)(*first - plan->settings.items);
    }
    be_forget_tree(seen);
}

static int by_id(const void *left, const void *right) {
    return BE_ORDER(((const be_case *)left)->id, ((const be_case *)right)->id);
}

/* Sorts the cases from `first` on, and drops those that repeat or whose size is `unwanted`. */
static void tidy_cases(be_plan *plan, size_t first, const bool *unwanted) {
    be_sort(plan->cases.items + first, plan->cases.count - first, sizeof(be_case), by_id);
    size_t *last_size = be_allocate(plan->settings.count * MODES, sizeof *last_size);
    size_t kept = first;
    for (size_t i = first; i < plan->cases.count; i++) {
        const be_case candidate = plan->cases.items[i];
        size_t *last = &last_size[plan->settings.items[candidate.setting].first_alike * MODES +
                                  candidate.id % MODES];
        if (*last != candidate.size + 1 && (unwanted == NULL || !unwanted[candidate.size])) {
            plan->cases.items[kept++] = candidate;
        }
        *last = candidate.size + 1;
    }
    plan->cases.count = kept;
    free(last_size);
}

typedef struct {
    uint64_t cost_us;
    size_t size;
} load;

static int dearest_first(const void *left, const void *right) {
    const load *a = left;
    const load *b = right;
    return a->cost_us != b->cost_us ? BE_ORDER(b->cost_us, a->cost_us) : BE_ORDER(a->size, b->size);
}

/* Each size in turn, dearest first, goes to the shard that has least so far. */
static void mark_other_shards(const be_plan *plan, bool *unwanted) {
    load *loads = be_allocate(plan->sizes.count, sizeof *loads);
    uint64_t *totals_us = be_allocate(plan->shards, sizeof *totals_us);
    for (size_t i = 0; i < plan->cases.count; i++) {
        const be_case *which = &plan->cases.items[i];
        loads[which->size].size = which->size;
        loads[which->size].cost_us +=
            1 + (uint64_t)(1e6 * be_estimate_trial_s(plan, which, NOMINAL_THREADS));
    }
    be_sort(loads, plan->sizes.count, sizeof *loads, dearest_first);
    for (size_t i = 0; i < plan->sizes.count; i++) {
        size_t lightest = 0;
        for (size_t shard = 1; shard < plan->shards; shard++) {
            lightest = totals_us[shard] < totals_us[lightest] ? shard : lightest;
        }
        totals_us[lightest] += loads[i].cost_us;
        unwanted[loads[i].size] = lightest != plan->shard;
    }
    free(totals_us);
    free(loads);
}

static be_status expand_cases(be_plan *plan, be_draft *const *drafts, size_t count) {
    find_alike(plan);
    crossing self = {.plan = plan};
    for (size_t i = 0; i < count; i++) {
        self.entry = &drafts[i]->entry;
        self.entry->least_square = SIZE_MAX;
        for (self.real = 0; self.real < BE_REAL_COUNT; self.real++) {
            for (self.data = 0; self.entry->reals[self.real] && self.data < plan->data.count;
                 self.data++) {
                cross_data(&self, drafts[i]->sizes);
            }
        }
    }
    be_forget_tree(self.known);
    be_arena_free(&self.arena);
    BE_TRY(be_try_work_counts(plan, plan->sizes.items, plan->sizes.count));
    bool *unwanted = be_allocate(plan->sizes.count, sizeof *unwanted);
    if (plan->shards > 1) {
        mark_other_shards(plan, unwanted);
    }
    tidy_cases(plan, 0, unwanted);
    free(unwanted);
    return BE_OK;
}

static be_status check_case_count(const be_reading *in) {
    const be_workload *workload = in->plan->workload;
    double shared_sizes = 0;
    double cases = 0;
    BE_TRY(be_count_sizes(workload, in->sizes, &shared_sizes));
    for (size_t i = 0; i < in->drafts.count; i++) {
        const be_draft *draft = in->drafts.items[i];
        double count = shared_sizes;
        BE_TRY(draft->sizes == in->sizes ? BE_OK : be_count_sizes(workload, draft->sizes, &count));
        cases += be_count_settings(draft) * cases_per_setting(in->plan, &draft->entry, count);
        if (cases > BE_MAX_CASES) {
            return be_fail_at(count > BE_MAX_CASES ? draft->sizes : draft->node,
                              "the sweep has %.0f cases or more; the limit is %d", cases,
                              BE_MAX_CASES);
        }
    }
    return BE_OK;
}

be_status be_expand_drafts(const be_reading *in) {
    const be_sweep_context *context = in->context;
    BE_TRY(check_case_count(in));
    for (size_t i = 0; i < in->drafts.count; i++) {
        be_draft *draft = in->drafts.items[i];
        const size_t max_threads =
            context->most_threads != NULL
                ? context->most_threads(draft->entry.info.backend, context->max_threads)
                : context->max_threads;
        BE_TRY(be_expand_settings(in->plan, draft, max_threads));
    }
    return be_at(be_map_value(in->root, "workload"), "workload",
                 expand_cases(in->plan, in->drafts.items, in->drafts.count));
}

static void add_square(be_plan *plan, be_size size) {
    const size_t dims_bytes = be_dim_count(plan->workload) * sizeof *size.dims;
    for (size_t i = 0; i < plan->sizes.count; i++) {
        const be_size *other = &plan->sizes.items[i];
        if (other->real == size.real && other->data == size.data &&
            memcmp(other->dims, size.dims, dims_bytes) == 0) {
            return;
        }
    }
    BE_PUSH(plan->sizes, size);
    for (size_t i = 0; i < plan->entries.count; i++) {
        const be_entry *entry = plan->entries.items[i];
        if (entry->reals[size.real] && entry->least_square < size.dims[0] &&
            size.dims[0] < entry->greatest_square) {
            add_cases(plan, entry, plan->sizes.count - 1);
        }
    }
}

bool be_plan_add_square(be_plan *plan, size_t extent) {
    const size_t first = plan->cases.count;
    for (be_real_id real = 0; real < BE_REAL_COUNT; real++) {
        for (size_t data = 0; plan->reals[real] && data < plan->data.count; data++) {
            if (!be_data_has_size(plan, &plan->data.items[data])) {
                add_square(plan,
                           with_choices(plan, be_square_size(plan->workload, extent), real, data));
            }
        }
    }
    tidy_cases(plan, first, NULL);
    return plan->cases.count > first;
}
