/* Chooses a size for each workload, and takes the variants' shares there. */
#include "analysis/models.h"

#include <math.h>
#include <string.h>

#include "analysis/order.h"

/* One size of one file. */
typedef struct {
    be_model_source source;
    const be_analysis *analysis;
    size_t scope, platform;
    size_t variants; /* that were not skipped */
} candidate;

typedef BE_LIST(candidate) candidates;

static size_t count_variants(const be_case_scope *scope, const be_group *group) {
    size_t count = 0;
    for (size_t i = 0; i < scope->series_count; i++) {
        const be_point *point = be_point_at(&scope->series[i], group);
        count += point != NULL && (point->best[BE_KERNEL_ALONE] != NULL || point->fault != NULL);
    }
    return count;
}

static size_t place_of(be_platforms *used, const be_platform *platform) {
    size_t place = 0;
    while (place < used->count && used->items[place].machine != platform->machine) {
        place++;
    }
    used->items[place] = *platform;
    used->count += place == used->count;
    return place;
}

/* Also lists the platforms. One that lacks the picked sizes still counts, as a gap. */
static candidates gather(be_arena *arena, be_models *models, const be_analysis *analyses,
                         size_t count) {
    const be_platforms all = be_platforms_of(arena, analyses, count);
    models->platforms.items = be_arena_allocate(arena, all.count, sizeof(be_platform));
    candidates found = {0};
    for (size_t file = 0; file < count; file++) {
        const be_analysis *analysis = &analyses[file];
        const bool counts = be_overview_kind_of(analysis) == models->kind &&
                            !be_was_run_again(&all, analysis, analyses, count);
        for (size_t i = 0; counts && i < analysis->scope_count; i++) {
            const be_case_scope *scope = &analysis->scopes[i];
            for (const be_group *group = scope->groups; group < scope->groups + scope->group_count;
                 group++) {
                const size_t platform =
                    place_of(&models->platforms, be_platform_of(&all, group->entries[0]->machine));
                if (!group->left_out && scope->series_count > 1) {
                    BE_PUSH(
                        found,
                        (candidate){
                            {file, group}, analysis, i, platform, count_variants(scope, group)});
                }
            }
        }
    }
    return found;
}

static int by_problem(const candidate *a, const candidate *b) {
    const be_record *one = a->source.group->record;
    const be_record *other = b->source.group->record;
    return BE_FIRST_OF(be_scope_order(one, other), strcmp(one->size, other->size));
}

/* For each problem and machine, the file with the most variants comes first, and then the newest.
 */
static int by_merit(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    return BE_FIRST_OF(by_problem(a, b), BE_ORDER(a->platform, b->platform),
                       BE_ORDER(b->variants, a->variants), be_date_order(b->analysis, a->analysis),
                       BE_ORDER(a->source.file, b->source.file));
}

/* One problem on all machines. */
typedef struct {
    const candidate *first;
    be_model_source *sources;
    size_t machines, variants;
} choice;

static bool is_better(const choice *a, const choice *b) {
    const be_group *one = a->first->source.group;
    const be_group *other = b->first->source.group;
    return BE_FIRST_OF(BE_ORDER(a->machines, b->machines), BE_ORDER(a->variants, b->variants),
                       strcmp(one->record->cache, other->record->cache), /* warm before cold */
                       BE_ORDER(b->first->scope, a->first->scope),
                       BE_ORDER(one->on_axis, other->on_axis), BE_ORDER(one->work, other->work),
                       BE_ORDER(one->record->extent, other->record->extent),
                       BE_ORDER(b->first->source.file, a->first->source.file)) > 0;
}

/* Takes the candidates of one problem, from `*next` on. */
static choice take_choice(be_arena *arena, const be_models *models, candidates all, size_t *next) {
    choice taken = {&all.items[*next],
                    be_arena_allocate(arena, models->platforms.count, sizeof(be_model_source)), 0,
                    0};
    for (; *next < all.count && by_problem(taken.first, &all.items[*next]) == 0; ++*next) {
        const candidate *offered = &all.items[*next];
        if (taken.sources[offered->platform].group == NULL) {
            taken.sources[offered->platform] = offered->source;
            taken.machines += offered->variants > 0;
            taken.variants += offered->variants;
        }
    }
    return taken;
}

static int by_first_file(const void *left, const void *right) {
    const choice *a = left;
    const choice *b = right;
    return BE_FIRST_OF(BE_ORDER(a->first->source.file, b->first->source.file),
                       BE_ORDER(a->first->scope, b->first->scope));
}

static void choose_rows(be_arena *arena, be_models *models, candidates all) {
    be_sort(all.items, all.count, sizeof *all.items, by_merit);
    choice *chosen = be_arena_allocate(arena, all.count, sizeof *chosen);
    const char *workload = NULL;
    for (size_t next = 0; next < all.count;) {
        const choice taken = take_choice(arena, models, all, &next);
        const char *own = taken.first->source.group->record->workload;
        if (workload == NULL || strcmp(workload, own) != 0) {
            chosen[models->count++] = taken;
        } else if (is_better(&taken, &chosen[models->count - 1])) {
            chosen[models->count - 1] = taken;
        }
        workload = own;
    }
    be_sort(chosen, models->count, sizeof *chosen, by_first_file);
    models->rows = be_arena_allocate(arena, models->count, sizeof *models->rows);
    for (size_t i = 0; i < models->count; i++) {
        models->rows[i] =
            (be_model_row){.group = chosen[i].first->source.group, .sources = chosen[i].sources};
    }
}

static size_t find_variant(const be_models *models, const be_measured *entry) {
    size_t place = 0;
    while (place < models->variant_count && be_by_series(models->variants[place], entry) != 0) {
        place++;
    }
    return place;
}

/* A new one goes after the case before it, which restores the sweeps' order whichever sizes each
 * variant has. */
static void add_variants(be_models *models, const be_case_scope *scope) {
    size_t after = 0;
    for (size_t i = 0; i < scope->entries.count; i++) {
        const be_measured *entry = scope->entries.items[i];
        after = entry == entry->group->entries[0] ? 0 : after;
        size_t place = find_variant(models, entry);
        if (place == models->variant_count && !be_series_of(scope, entry)->left_out) {
            memmove(&models->variants[after + 1], &models->variants[after],
                    (models->variant_count++ - after) * sizeof(be_measured *));
            models->variants[place = after] = entry;
        }
        after = place < models->variant_count ? place + 1 : after;
    }
}

static void put_cpu_first(be_arena *arena, be_models *models) {
    const be_measured **sorted =
        be_arena_allocate(arena, models->variant_count + 1, sizeof(be_measured *));
    size_t count = 0;
    for (int gpu = 0; gpu < 2; gpu++) {
        for (size_t i = 0; i < models->variant_count; i++) {
            sorted[count] = models->variants[i];
            count += be_on_gpu(sorted[count]->record) == gpu;
        }
    }
    models->variants = sorted;
}

typedef struct {
    be_model_row *row;
    const be_case_scope *scope;
} row_scope;

typedef BE_LIST(row_scope) row_scopes;

/* A variant stands for all its workloads, so a label that only some have would mislead. */
static void note_variants(be_arena *arena, be_models *models, row_scope at) {
    for (size_t i = 0; i < at.scope->series_count; i++) {
        const be_measured *own = at.scope->series[i].first;
        const size_t place = find_variant(models, own);
        at.row->has_variant[place] = true;
        if (place < models->variant_count &&
            strcmp(models->variants[place]->label, own->label) != 0) {
            be_measured *unlabelled = be_arena_allocate(arena, 1, sizeof *unlabelled);
            *unlabelled = *models->variants[place];
            unlabelled->label = unlabelled->shown_name = own->record->variant;
            models->variants[place] = unlabelled;
        }
    }
}

/* Each row's whole sweep, so that a variant that lacks the row's size is seen to be missing. */
static row_scopes scopes_of_rows(const be_models *models, const be_analysis *analyses) {
    row_scopes found = {0};
    for (be_model_row *row = models->rows; row < models->rows + models->count; row++) {
        for (size_t i = 0; i < models->platforms.count; i++) {
            const be_analysis *analysis = &analyses[row->sources[i].file];
            for (size_t j = 0; row->sources[i].group != NULL && j < analysis->scope_count; j++) {
                const be_record *record = analysis->scopes[j].record;
                if (strcmp(record->workload, row->group->record->workload) == 0 &&
                    strcmp(record->type, row->group->record->type) == 0) {
                    BE_PUSH(found, (row_scope){row, &analysis->scopes[j]});
                }
            }
        }
    }
    return found;
}

/* Any rival may be the fastest, as far as the intervals tell, so each end is the least over all. */
static be_estimate percent_of_fastest(const be_measured *entry) {
    const double most = entry->reduced || be_uses_tensor_cores(entry->record) ? INFINITY : 1;
    be_estimate least = {most, most, most};
    bool has_interval = true;
    for (size_t i = 0; i < entry->group->count; i++) {
        const be_measured *rival = entry->group->entries[i];
        if (be_may_lead(rival) && !be_uses_tensor_cores(rival->record) &&
            be_has_value(rival->time) && be_by_series(rival, entry) != 0) {
            const be_estimate ratio = be_estimate_ratio(rival->time, entry->time);
            has_interval &= be_has_interval(ratio) || ratio.value > 1;
            least = (be_estimate){fmin(least.value, ratio.value), fmin(least.low, ratio.low),
                                  fmin(least.high, ratio.high)};
        }
    }
    const double scale = has_interval ? 100 : NAN;
    return isfinite(least.value)
               ? (be_estimate){100 * least.value, scale * least.low, scale * least.high}
               : be_no_estimate();
}

static be_share share_in(const be_group *group, const be_measured *variant) {
    const be_measured *own = NULL;
    for (size_t i = 0; group != NULL && i < group->count; i++) {
        if (be_by_series(group->entries[i], variant) == 0) {
            own = be_stand_in(own, group->entries[i], BE_KERNEL_ALONE);
        }
    }
    if (own != NULL && be_has_value(own->time)) {
        const be_estimate percent =
            own->marks[BE_MARK_IMPLAUSIBLE] ? be_no_estimate() : percent_of_fastest(own);
        return (be_share){be_has_value(percent) ? BE_MEASURED : BE_NOT_MEASURED, own, percent};
    }
    const bool tells = own != NULL && !be_was_slowed_to_timeout(own) &&
                       (be_is_faulty(own) || own->record->status == BE_CASE_SKIPPED);
    return (be_share){tells ? BE_DOES_NOT_RUN : BE_NOT_MEASURED, own, be_no_estimate()};
}

be_models be_models_of(be_arena *arena, be_overview_kind kind, const be_analysis *analyses,
                       size_t count) {
    be_models models = {.kind = kind};
    const candidates all = gather(arena, &models, analyses, count);
    choose_rows(arena, &models, all);
    free(all.items);
    const row_scopes scopes = scopes_of_rows(&models, analyses);
    size_t most = 0;
    for (size_t i = 0; i < scopes.count; i++) {
        most += scopes.items[i].scope->series_count;
    }
    models.variants = be_arena_allocate(arena, most, sizeof(be_measured *));
    for (size_t i = 0; i < scopes.count; i++) {
        add_variants(&models, scopes.items[i].scope);
    }
    put_cpu_first(arena, &models);
    for (be_model_row *row = models.rows; row < models.rows + models.count; row++) {
        row->has_variant = be_arena_allocate(arena, models.variant_count + 1, sizeof(bool));
        row->shares = be_arena_allocate(arena, models.platforms.count, sizeof(be_share *));
        for (size_t i = 0; i < models.platforms.count; i++) {
            row->shares[i] = be_arena_allocate(arena, models.variant_count, sizeof(be_share));
            for (size_t j = 0; j < models.variant_count; j++) {
                row->shares[i][j] = share_in(row->sources[i].group, models.variants[j]);
            }
        }
    }
    for (size_t i = 0; i < scopes.count; i++) {
        note_variants(arena, &models, scopes.items[i]);
    }
    free(scopes.items);
    models.count = models.variant_count > 0 ? models.count : 0;
    return models;
}
