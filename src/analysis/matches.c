/* Chooses a row for each workload, and makes its comparisons. */
#include "analysis/matches.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/best_way.h"
#include "analysis/order.h"
#include "analysis/program_matches.h"
#include "model/backends.h"

be_overview_row be_unmatched_row(const be_group *group) {
    be_overview_row row = {.group = group};
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        row.matches[which].speedup = be_no_estimate();
    }
    return row;
}

static bool is_timed_on_cpu(const be_measured *entry) {
    return be_may_lead(entry) && !be_on_gpu(entry->record) && be_has_value(entry->time);
}

static const be_measured *fastest_named(const be_group *group, const char *variant) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (is_timed_on_cpu(entry) && strcmp(entry->record->variant, variant) == 0) {
            fastest = be_faster(fastest, entry, BE_KERNEL_ALONE);
        }
    }
    return fastest;
}

/* Without a further variant that has a time, the "best" would win by default, and put a 1x into
 * the mean that nothing measured. */
static const be_measured *best_beyond(const be_group *group, const char *variant) {
    for (size_t i = 0; i < group->count; i++) {
        const char *other = group->entries[i]->record->variant;
        if (is_timed_on_cpu(group->entries[i]) && strcmp(other, "serial") != 0 &&
            strcmp(other, variant) != 0) {
            return group->best_cpu;
        }
    }
    return NULL;
}

/* The speedup keeps its value however uncertain it is, until the means have been taken. */
static be_match_result match(const be_measured *first, const be_measured *second,
                             be_charge charge) {
    if (first == NULL || second == NULL) {
        return (be_match_result){.speedup = be_no_estimate()};
    }
    const be_estimate ratio = be_estimate_ratio(second->time, be_charged_time(first, charge));
    return (be_match_result){first, second, first == second ? (be_estimate){1, 1, 1} : ratio};
}

/* How much care has gone into a variant. Libraries and the steps between have no counterpart. */
typedef enum { PLAIN, TUNED, OWN, OTHER } effort_kind;

static effort_kind effort_of(const be_measured *entry) {
    static const struct {
        const char *variant;
        effort_kind effort;
    } built_in[] = {
        {"openmp_target", PLAIN},       {"openmp_target_clang", PLAIN}, {"cuda_naive", PLAIN},
        {"openmp_target_tuned", TUNED}, {"cuda_tuned", TUNED},          {"cufft", TUNED},
    };
    if (be_is_own_code(entry->machine, entry->record)) {
        return OWN;
    }
    for (size_t i = 0; i < BE_COUNT(built_in); i++) {
        if (strcmp(entry->record->variant, built_in[i].variant) == 0) {
            return built_in[i].effort;
        }
    }
    return OTHER;
}

/* The fastest offload code with that effort; or given that, the CUDA code that may fairly be set
 * against it, which uses the same units. Neither makes its own copies. */
static const be_measured *fastest_side(const be_group *group, effort_kind effort,
                                       const be_measured *offload) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        const be_backend_info *backend = be_backend_named(entry->record->backend);
        const bool fits = offload == NULL ? backend->is_offload
                                          : backend->is_cuda && strcmp(entry->record->unit,
                                                                       offload->record->unit) == 0;
        if (fits && be_may_lead(entry) && be_leaves_out_copies(entry->record) &&
            effort_of(entry) == effort) {
            fastest = be_faster(fastest, entry, BE_KERNEL_ALONE);
        }
    }
    return fastest;
}

static be_match_result fair_pair(const be_group *group, effort_kind effort) {
    const be_measured *offload = fastest_side(group, effort, NULL);
    return match(offload, fastest_side(group, effort, offload), BE_KERNEL_ALONE);
}

static be_match_result offload_at(const be_group *group, be_match which) {
    const be_match_result own = fair_pair(group, OWN);
    return which == BE_PLAIN_OFFLOAD_OVER_CUDA ? fair_pair(group, PLAIN)
           : own.first != NULL                 ? own
                                               : fair_pair(group, TUNED);
}

static be_overview_row calls_row_at(const be_point *gpu, const char *plain_name, bool has_gpu) {
    const be_group *group = gpu->group;
    const be_measured *plain = fastest_named(group, plain_name);
    const be_measured *serial = has_gpu ? NULL : fastest_named(group, "serial");
    const be_measured *over_plain = has_gpu ? NULL : best_beyond(group, plain_name);
    be_overview_row row = be_unmatched_row(group);
    row.matches[BE_PLAIN_OVER_SERIAL] =
        match(plain != serial ? plain : NULL, serial, BE_KERNEL_ALONE);
    row.matches[BE_BEST_OVER_SERIAL] = match(best_beyond(group, "serial"), serial, BE_KERNEL_ALONE);
    row.matches[BE_BEST_OVER_PLAIN] = match(over_plain, plain, BE_KERNEL_ALONE);
    for (be_match which = 0; which < BE_PLAIN_OVER_SERIAL; which++) {
        const be_charge charge = be_match_names[which].charge;
        const be_measured *cpu = which == BE_GPU_OVER_PLAIN ? plain : group->best_cpu;
        row.matches[which] = be_match_names[which].is_offload
                                 ? offload_at(group, which)
                                 : match(gpu->best[charge], cpu, charge);
    }
    return row;
}

/* Offload is often run at small sizes alone, and must not drag the other comparisons down there. */
static size_t count_matches(const be_overview_row *row, bool of_offload) {
    size_t count = 0;
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        count +=
            be_match_names[which].is_offload == of_offload && row->matches[which].first != NULL;
    }
    return count;
}

static size_t worth_of(const be_overview_row *row) {
    return 2 * count_matches(row, false) + (count_matches(row, true) > 0);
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

static be_overview_row row_of(be_arena *arena, const be_analysis *analysis,
                              const be_case_scope *scope, const char *plain, bool has_gpu) {
    const be_series gpu = be_gpu_at_its_best(arena, scope);
    const char *plain_name = plain_in(analysis, scope, plain);
    be_overview_row *rows = be_allocate(gpu.count, sizeof *rows);
    be_overview_row chosen = {0};
    for (size_t i = 0; i < gpu.count; i++) {
        rows[i] = be_is_program(scope->record)
                      ? be_programs_row_at(analysis->results, gpu.points[i].group, has_gpu)
                      : calls_row_at(&gpu.points[i], plain_name, has_gpu);
        if (i == 0 || 2 * count_matches(&rows[i], false) + rows[i].group->on_axis >=
                          2 * count_matches(&chosen, false) + chosen.group->on_axis) {
            chosen = rows[i];
        }
    }
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        for (size_t i = gpu.count;
             be_match_names[which].is_offload && chosen.matches[which].first == NULL && i-- > 0;) {
            chosen.matches[which] = rows[i].matches[which];
        }
    }
    free(rows);
    chosen.scope = scope;
    return chosen;
}

static bool was_run_again(const be_analysis *run, const be_analysis *analyses, size_t count) {
    for (const be_analysis *other = analyses; other < analyses + count; other++) {
        if (be_is_later_run(other, run)) {
            return true;
        }
    }
    return false;
}

static void offer(be_overview *overview, const be_analysis *analyses, be_overview_row row) {
    for (be_overview_row *known = overview->rows; known < overview->rows + overview->count;
         known++) {
        if (strcmp(known->scope->record->workload, row.scope->record->workload) == 0) {
            const int order =
                BE_FIRST_OF(BE_ORDER(worth_of(&row), worth_of(known)),
                            be_date_order(&analyses[row.file], &analyses[known->file]));
            *known = order > 0 ? row : *known;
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

static void take_means(be_overview *overview) {
    be_overview_row *const end = overview->rows + overview->count;
    for (const be_overview_row *row = overview->rows; row < end; row++) {
        for (const be_overview_row *other = overview->rows; other < row; other++) {
            overview->spans_machines |= !be_same_hardware(row->group->entries[0]->machine,
                                                          other->group->entries[0]->machine);
        }
    }
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        be_mean mean = {0};
        for (be_overview_row *row = overview->rows; row < end; row++) {
            be_mean_add(&mean, row->matches[which].speedup);
            row->matches[which].speedup = be_reportable(row->matches[which].speedup);
        }
        overview->covered[which] = mean.count;
        overview->means[which] =
            overview->spans_machines ? be_no_estimate() : be_reportable(be_mean_of(mean));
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
    be_overview overview = {kind, .rows = be_arena_allocate(arena, scopes, sizeof(be_overview_row)),
                            .has_gpu = has_gpu,
                            .left_out = be_arena_allocate(arena, scopes, sizeof(const char *))};
    for (size_t i = 0; i < count; i++) {
        const be_analysis *analysis = &analyses[i];
        const bool counts =
            be_overview_kind_of(analysis) == kind && !was_run_again(analysis, analyses, count);
        for (size_t j = 0; counts && j < analysis->scope_count; j++) {
            be_overview_row row = row_of(arena, analysis, &analysis->scopes[j], plain, has_gpu);
            row.file = i;
            offer(&overview, analyses, row);
        }
    }
    be_sort(overview.rows, overview.count, sizeof *overview.rows, by_file);
    drop_empty_rows(&overview);
    take_means(&overview);
    return overview;
}
