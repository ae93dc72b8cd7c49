/* Sets programs against each other by each of their clocks. One clock never meets another. */
#include "analysis/program_matches.h"

#include <math.h>
#include <string.h>

#include "analysis/speedup.h"
#include "support/text.h"

typedef enum { UNSEEN, CUDA, OFFLOAD } gpu_model;

/* A command does not say how it was written, but clang, gcc and NVIDIA's compilers each name the
 * kernels that they make of target regions in a way of their own. */
static gpu_model model_of(be_activities activities) {
    gpu_model model = UNSEEN;
    for (size_t i = 0; i < activities.count && model != OFFLOAD; i++) {
        const be_activity *activity = &activities.items[i];
        const bool is_region = be_starts_with(activity->name, "__omp_offloading_") ||
                               strstr(activity->name, "$_omp_fn$") != NULL ||
                               be_starts_with(activity->name, "nvkernel_");
        if (activity->kind == BE_ACTIVITY_KERNEL) {
            model = is_region ? OFFLOAD : CUDA;
        }
    }
    return model;
}

static const be_measured *fastest_of(const be_group *group, gpu_model model) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (be_may_lead(entry) && model_of(entry->traces.activities) == model) {
            fastest = be_faster(fastest, entry, BE_KERNEL_ALONE);
        }
    }
    return fastest;
}

static be_estimate own_timer(const be_measured *entry) {
    return be_has_own_timer(entry->record) ? entry->time : be_no_estimate();
}

static be_estimate process(const be_measured *entry) {
    return entry->total;
}

/* One run is traced, so there is no interval. */
static be_estimate kernels(const be_measured *entry) {
    return (be_estimate){entry->record->device_s > 0 ? entry->record->device_s : NAN, NAN, NAN};
}

static be_match_result match(const be_measured *first, const be_measured *second,
                             be_estimate (*time_of)(const be_measured *)) {
    if (first == NULL || second == NULL || !be_has_value(time_of(first)) ||
        !be_has_value(time_of(second))) {
        return (be_match_result){.speedup = be_no_estimate()};
    }
    return (be_match_result){first, second,
                             .speedup = be_estimate_ratio(time_of(second), time_of(first))};
}

/* The fastest CPU program of any other variant. */
static const be_measured *fastest_beside(const be_group *group, const be_measured *baseline) {
    const be_measured *fastest = NULL;
    for (size_t i = 0; baseline != NULL && i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        if (be_may_lead(entry) && strcmp(entry->record->variant, baseline->record->variant) != 0) {
            fastest = be_faster(fastest, entry, BE_KERNEL_ALONE);
        }
    }
    return fastest;
}

be_overview_row be_programs_row_at(const be_results *results, const be_group *group, bool has_gpu) {
    const be_measured *offload = fastest_of(group, OFFLOAD);
    const be_measured *cuda = fastest_of(group, CUDA);
    const char *named = results->baseline[0] != '\0' ? results->baseline : "serial";
    const be_measured *baseline = has_gpu ? NULL : be_baseline_of(group, named);
    const be_measured *other = fastest_beside(group, baseline);
    be_overview_row row = be_unmatched_row(group);
    row.gpu = group->best_gpu;
    row.matches[BE_GPU_BY_TIMER] = match(group->best_gpu, group->best_cpu, own_timer);
    row.matches[BE_GPU_BY_PROCESS] = match(group->best_gpu, group->best_cpu, process);
    row.matches[BE_OFFLOAD_BY_TIMER] = match(offload, cuda, own_timer);
    row.matches[BE_OFFLOAD_BY_KERNELS] = match(offload, cuda, kernels);
    row.matches[BE_OFFLOAD_BY_PROCESS] = match(offload, cuda, process);
    row.matches[BE_CPU_BY_TIMER] = match(other, baseline, own_timer);
    row.matches[BE_CPU_BY_PROCESS] = match(other, baseline, process);
    return row;
}
