/* Chooses a row for each workload. */
#include "analysis/matches.h"

#include <string.h>

#include "analysis/best_way.h"
#include "analysis/call_matches.h"
#include "analysis/order.h"
#include "analysis/program_matches.h"
#include "analysis/reuse.h"

be_overview_row be_unmatched_row(const be_group *group) {
    be_overview_row row = {.group = group};
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        row.matches[which].speedup = be_no_estimate();
    }
    return row;
}

static size_t count_matches(const be_overview_row *row, be_topic topic) {
    size_t count = 0;
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const be_match_info *info = &be_match_names[which];
        count += info->topic == topic && row->matches[which].first != NULL &&
                 (topic != BE_OF_DEVICES || !info->is_aside);
    }
    return count;
}

/* Offload and tensor cores are often run at small sizes alone, and must not drag the other
 * comparisons down there. */
static size_t count_main(const be_overview_row *row) {
    const size_t count = count_matches(row, BE_OF_DEVICES) + count_matches(row, BE_OF_COPIES);
    return count > 0 ? count : count_matches(row, BE_OF_TENSOR_CORES);
}

static size_t worth_of(const be_overview_row *row) {
    return 2 * count_main(row) + (count_matches(row, BE_OF_OFFLOAD) > 0);
}

static bool is_warm(const be_case_scope *scope) {
    return strcmp(scope->record->cache, "cold") != 0;
}

static const char *plain_in(const be_analysis *analysis, const be_case_scope *scope,
                            const char *plain) {
    for (size_t i = 0; i < scope->series_count; i++) {
        const be_record *record = scope->series[i].first->record;
        if (!be_on_gpu(record) && strcmp(record->variant, plain) == 0) {
            return plain;
        }
    }
    return analysis->results->baseline;
}

/* Whether code that led at a smaller size was tried at this one, and has no time. Slower code would
 * then pass for the best. `serial` leads only where there is little to do. */
static bool has_lost(const be_group *group, const be_measured *leader) {
    const char *variant = leader != NULL ? leader->record->variant : "serial";
    bool was_tried = false;
    for (size_t i = 0; i < group->count; i++) {
        was_tried |= strcmp(group->entries[i]->record->variant, variant) == 0;
    }
    return was_tried && strcmp(variant, "serial") != 0 &&
           be_fastest_named(group, variant, NULL, BE_KERNEL_ALONE) == NULL;
}

static bool takes_the_place_of(const be_overview_row *larger, const be_overview_row *chosen) {
    const bool is_short =
        has_lost(larger->group, chosen->group->best_cpu) || has_lost(larger->group, chosen->gpu);
    return BE_FIRST_OF(BE_ORDER(count_main(larger), count_main(chosen)), -(int)is_short,
                       BE_ORDER(larger->group->on_axis, chosen->group->on_axis)) >= 0;
}

static void add_cold(be_arena *arena, be_overview_row *row, const be_analysis *analysis,
                     const char *plain, bool has_gpu) {
    const be_record *warm = row->group->record;
    for (const be_case_scope *scope = analysis->scopes;
         scope < analysis->scopes + analysis->scope_count; scope++) {
        if (is_warm(scope) || strcmp(scope->record->workload, warm->workload) != 0 ||
            strcmp(scope->record->type, warm->type) != 0 ||
            strcmp(scope->record->data, warm->data) != 0) {
            continue;
        }
        const be_series gpu = be_gpu_without_tensor_cores(arena, scope);
        for (const be_point *point = gpu.points; point < gpu.points + gpu.count; point++) {
            if (strcmp(point->group->record->size, warm->size) == 0 &&
                point->group->record->part == warm->part) {
                const be_overview_row cold = be_calls_row_at(point, plain, has_gpu);
                be_add_cold_match(row, &cold);
            }
        }
    }
}

static be_overview_row row_of(be_arena *arena, const be_analysis *analysis,
                              const be_case_scope *scope, const char *plain, bool has_gpu) {
    const be_series gpu = be_gpu_without_tensor_cores(arena, scope);
    const char *plain_name = plain_in(analysis, scope, plain);
    be_overview_row chosen = be_unmatched_row(scope->groups);
    bool has_chosen = false;
    be_overview_row offload = be_unmatched_row(NULL); /* each at the largest size that has it */
    for (size_t i = 0; i < gpu.count; i++) {
        if (gpu.points[i].group->left_out) {
            continue;
        }
        const be_overview_row row =
            be_is_program(scope->record)
                ? be_programs_row_at(analysis->results, gpu.points[i].group, has_gpu)
                : be_calls_row_at(&gpu.points[i], plain_name, has_gpu);
        chosen = !has_chosen || takes_the_place_of(&row, &chosen) ? row : chosen;
        has_chosen = true;
        for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
            if (be_match_names[which].topic == BE_OF_OFFLOAD && row.matches[which].first != NULL) {
                offload.matches[which] = row.matches[which];
            }
        }
    }
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        if (chosen.matches[which].first == NULL) {
            chosen.matches[which] = offload.matches[which];
        }
    }
    chosen.scope = scope;
    if (has_chosen && is_warm(scope) && !be_is_program(scope->record)) {
        add_cold(arena, &chosen, analysis, plain_name, has_gpu);
    }
    return chosen;
}

/* The machine goes before the number of comparisons, as only the rows of one machine have a mean.
 */
static bool is_better(const be_overview_row *a, const be_overview_row *b,
                      const be_analysis *analyses) {
    return BE_FIRST_OF(
               BE_ORDER(count_main(a) > 0, count_main(b) > 0),
               BE_ORDER(worth_of(a) > 0, worth_of(b) > 0), BE_ORDER(b->platform, a->platform),
               BE_ORDER(is_warm(a->scope), is_warm(b->scope)), BE_ORDER(worth_of(a), worth_of(b)),
               be_date_order(&analyses[a->file], &analyses[b->file])) > 0;
}

static void offer(be_overview *overview, const be_analysis *analyses, be_overview_row row) {
    for (be_overview_row *known = overview->rows; known < overview->rows + overview->count;
         known++) {
        if (strcmp(known->scope->record->workload, row.scope->record->workload) == 0) {
            *known = is_better(&row, known, analyses) ? row : *known;
            return;
        }
    }
    overview->rows[overview->count++] = row;
}

static int by_file(const void *left, const void *right) {
    const be_overview_row *a = left;
    const be_overview_row *b = right;
    return a->file != b->file ? BE_ORDER(a->file, b->file) : BE_ORDER(a->scope, b->scope);
}

static void drop_empty_rows(be_overview *overview) {
    size_t kept = 0;
    for (size_t i = 0; i < overview->count; i++) {
        const be_overview_row row = overview->rows[i];
        if (worth_of(&row) == 0) {
            overview->left_out[overview->left_out_count++] = row.scope->record->workload;
        } else {
            overview->rows[kept++] = row;
        }
    }
    overview->count = kept;
}

static void explain_row(be_overview_row *row, const be_analysis *analyses, size_t count) {
    const be_match_result best = row->matches[BE_GPU_OVER_BEST];
    const be_match_result tensor = row->matches[BE_TENSOR_OVER_BEST];
    row->split = be_split_of(best.first, best.second, analyses, count);
    row->tensor_split = be_split_of(tensor.first, tensor.second, analyses, count);
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        row->calls[charge] = row->calls_for_copies[charge] = be_no_estimate();
        if (be_has_copies(charge)) {
            row->calls[charge] = be_calls_to_repay((be_reuse){row->group, charge, true});
        }
        if (be_has_copies(charge) && !be_is_program(row->group->record)) {
            row->calls_for_copies[charge] =
                be_calls_to_repay((be_reuse){row->group, charge, false});
        }
    }
}

be_overview_kind be_overview_kind_of(const be_analysis *analysis) {
    return be_measures_programs(analysis) ? BE_OF_PROGRAMS : BE_OF_CALLS;
}

be_overview be_overview_of(be_arena *arena, be_overview_kind kind, const be_analysis *analyses,
                           size_t count, const char *plain) {
    size_t scopes = 0;
    bool has_gpu = false;
    for (size_t i = 0; i < count; i++) {
        scopes += analyses[i].scope_count;
        has_gpu |= be_overview_kind_of(&analyses[i]) == kind && be_any_gpu_leads(&analyses[i], 1);
    }
    be_overview overview = {kind, be_platforms_of(arena, analyses, count),
                            .rows = be_arena_allocate(arena, scopes, sizeof(be_overview_row)),
                            .has_gpu = has_gpu,
                            .left_out = be_arena_allocate(arena, scopes, sizeof(const char *))};
    for (size_t i = 0; i < count; i++) {
        const be_analysis *analysis = &analyses[i];
        const bool counts = be_overview_kind_of(analysis) == kind &&
                            !be_was_run_again(&overview.platforms, analysis, analyses, count);
        for (size_t j = 0; counts && j < analysis->scope_count; j++) {
            be_overview_row row = row_of(arena, analysis, &analysis->scopes[j], plain, has_gpu);
            row.file = i;
            row.platform = be_platform_of(&overview.platforms, row.group->entries[0]->machine);
            offer(&overview, analyses, row);
        }
    }
    be_sort(overview.rows, overview.count, sizeof *overview.rows, by_file);
    drop_empty_rows(&overview);
    for (size_t i = 0; i < overview.count; i++) {
        explain_row(&overview.rows[i], analyses, count);
    }
    be_take_overall(&overview);
    return overview;
}
