/* Sets the variants of one size against each other, like with like. */
#include "analysis/call_matches.h"

#include <string.h>

#include "model/backends.h"

static bool is_cpu_variant(const be_measured *entry, const void *variant) {
    return !be_on_gpu(entry->record) && strcmp(entry->record->variant, variant) == 0;
}

static const be_measured *fastest_named(const be_group *group, const char *variant) {
    return be_leader_of(group, BE_KERNEL_ALONE, is_cpu_variant, variant);
}

static bool is_beyond(const be_measured *entry, const void *variant) {
    return !be_on_gpu(entry->record) && !is_cpu_variant(entry, "serial") &&
           !is_cpu_variant(entry, variant);
}

/* Without a further variant that has a time, the "best" would win by default, and put a 1x into
 * the mean that nothing measured. */
static const be_measured *best_beyond(const be_group *group, const char *variant) {
    return be_leader_of(group, BE_KERNEL_ALONE, is_beyond, variant) != NULL ? group->best_cpu
                                                                            : NULL;
}

/* The speedup keeps its value however uncertain it is, until the means have been taken. */
static be_match_result match(const be_measured *first, const be_measured *second,
                             be_charge charge) {
    if (first == NULL || second == NULL) {
        return (be_match_result){.speedup = be_no_estimate()};
    }
    const be_estimate ratio = be_estimate_ratio(second->time, be_charged_time(first, charge));
    return (be_match_result){first, second,
                             .speedup = first == second ? (be_estimate){1, 1, 1} : ratio};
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
                                       const char *variant, const be_measured *offload) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        const be_backend_info *backend = be_backend_named(entry->record->backend);
        const bool fits = offload == NULL ? backend->is_offload
                                          : backend->is_cuda && strcmp(entry->record->unit,
                                                                       offload->record->unit) == 0;
        if (fits && be_may_lead(entry) && be_leaves_out_copies(entry->record) &&
            effort_of(entry) == effort &&
            (variant == NULL || strcmp(entry->record->variant, variant) == 0)) {
            fastest = be_faster(fastest, entry, BE_KERNEL_ALONE);
        }
    }
    return fastest;
}

/* `variant` names the offload side, unless it is NULL. */
static be_match_result fair_pair(const be_group *group, effort_kind effort, const char *variant) {
    const be_measured *offload = fastest_side(group, effort, variant, NULL);
    return match(offload, fastest_side(group, effort, NULL, offload), BE_KERNEL_ALONE);
}

static bool is_on_tensor_cores(const be_measured *entry, const void *unused) {
    (void)unused;
    return be_uses_tensor_cores(entry->record);
}

static void match_offload(be_match_result *matches, const be_group *group) {
    const be_match_result own = fair_pair(group, OWN, NULL);
    matches[BE_OFFLOAD_OVER_CUDA] = own.first != NULL ? own : fair_pair(group, TUNED, NULL);
    matches[BE_PLAIN_OFFLOAD_OVER_CUDA] = fair_pair(group, PLAIN, NULL);
    matches[BE_GCC_OFFLOAD_OVER_CUDA] = fair_pair(group, PLAIN, "openmp_target");
    matches[BE_CLANG_OFFLOAD_OVER_CUDA] = fair_pair(group, PLAIN, "openmp_target_clang");
}

static void match_on_cpu(be_match_result *matches, const be_group *group, const char *plain_name) {
    const be_measured *plain = fastest_named(group, plain_name);
    const be_measured *serial = fastest_named(group, "serial");
    matches[BE_PLAIN_OVER_SERIAL] = match(plain != serial ? plain : NULL, serial, BE_KERNEL_ALONE);
    matches[BE_BEST_OVER_SERIAL] = match(best_beyond(group, "serial"), serial, BE_KERNEL_ALONE);
    matches[BE_BEST_OVER_PLAIN] = match(best_beyond(group, plain_name), plain, BE_KERNEL_ALONE);
    matches[BE_PLAIN_OVER_SERIAL].is_repeat = matches[BE_BEST_OVER_PLAIN].is_repeat =
        plain == group->best_cpu && matches[BE_BEST_OVER_SERIAL].first != NULL;
}

be_overview_row be_calls_row_at(const be_point *gpu, const char *plain, bool has_gpu) {
    const be_group *group = gpu->group;
    const be_measured *best = group->best_cpu;
    be_overview_row row = be_unmatched_row(group);
    be_match_result *matches = row.matches;
    if (!has_gpu) {
        match_on_cpu(matches, group, plain);
        return row;
    }
    row.gpu = gpu->best[BE_KERNEL_ALONE];
    matches[BE_GPU_OVER_PLAIN] = match(row.gpu, fastest_named(group, plain), BE_KERNEL_ALONE);
    matches[BE_GPU_OVER_PLAIN].is_repeat = matches[BE_GPU_OVER_PLAIN].second == best;
    matches[BE_GPU_OVER_BEST] = match(row.gpu, best, BE_KERNEL_ALONE);
    matches[BE_TENSOR_OVER_BEST] = match(
        be_leader_of(group, BE_KERNEL_ALONE, is_on_tensor_cores, NULL), best, BE_KERNEL_ALONE);
    for (be_match which = BE_PINNED_OVER_BEST; which <= BE_PAGEABLE_OVER_BEST; which++) {
        const be_charge charge = be_match_names[which].charge;
        matches[which] = match(gpu->best[charge], best, charge);
    }
    match_offload(matches, group);
    return row;
}

static const be_measured *counterpart_in(const be_group *group, const be_measured *entry) {
    return be_fastest_named(group, entry->record->variant, NULL, BE_KERNEL_ALONE);
}

/* Which of two level codes leads is chance, so a sweep cannot know which of them to run cold. */
static bool stands_for(const be_measured *cold, const be_group *cold_group, const be_measured *warm,
                       const be_group *warm_group) {
    static const double LEVEL = 1.05;
    const be_measured *when_warm = counterpart_in(warm_group, cold);
    return counterpart_in(cold_group, warm) != NULL ||
           (when_warm != NULL && when_warm->time.value <= LEVEL * warm->time.value);
}

void be_add_cold_match(be_overview_row *row, const be_overview_row *cold) {
    const be_match which = row->gpu != NULL ? BE_GPU_OVER_BEST : BE_BEST_OVER_SERIAL;
    const be_match_result warm = row->matches[which];
    const be_match_result found = cold->matches[which];
    if (warm.first != NULL && found.first != NULL &&
        stands_for(found.first, cold->group, warm.first, row->group) &&
        stands_for(found.second, cold->group, warm.second, row->group)) {
        row->matches[row->gpu != NULL ? BE_COLD_OVER_BEST : BE_COLD_OVER_SERIAL] = found;
    }
}
