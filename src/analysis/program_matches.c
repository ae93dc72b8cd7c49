/* Sets programs against each other by each of their clocks. One clock never meets another. */
#include "analysis/program_matches.h"

#include <math.h>
#include <string.h>

#include "analysis/trust.h"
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

static bool has_model(const be_measured *entry, const void *model) {
    return model_of(entry->traces.activities) == *(const gpu_model *)model;
}

static bool is_on_device(const be_measured *entry, const void *on_gpu) {
    return be_on_gpu(entry->record) == *(const bool *)on_gpu;
}

static bool is_other_variant(const be_measured *entry, const void *variant) {
    return strcmp(entry->record->variant, variant) != 0;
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

/* By one clock. The program with the shortest timer may be the slowest to start. */
typedef struct {
    const be_measured *gpu, *cpu, *offload, *cuda, *other, *baseline;
} leaders;

/* `baseline` is NULL for none. */
static leaders leaders_of(const be_group *group, be_charge clock, const char *baseline) {
    leaders found = {.gpu = be_leader_of(group, clock, is_on_device, &(bool){true}),
                     .cpu = be_leader_of(group, clock, is_on_device, &(bool){false}),
                     .offload = be_leader_of(group, clock, has_model, &(gpu_model){OFFLOAD}),
                     .cuda = be_leader_of(group, clock, has_model, &(gpu_model){CUDA})};
    if (baseline != NULL) {
        found.other = be_leader_of(group, clock, is_other_variant, baseline);
        found.baseline = be_fastest_named(group, baseline, NULL, clock);
    }
    return found;
}

be_overview_row be_programs_row_at(const be_results *results, const be_group *group, bool has_gpu) {
    const char *named = results->baseline[0] != '\0' ? results->baseline : "serial";
    const char *baseline = has_gpu ? NULL : named;
    const leaders timed = leaders_of(group, BE_KERNEL_ALONE, baseline);
    const leaders whole =
        be_has_own_timer(group->record) ? leaders_of(group, BE_WHOLE_PROCESS, baseline) : timed;
    be_overview_row row = be_unmatched_row(group);
    row.gpu = timed.gpu;
    row.matches[BE_GPU_BY_TIMER] = match(timed.gpu, timed.cpu, own_timer);
    row.matches[BE_GPU_BY_PROCESS] = match(whole.gpu, whole.cpu, process);
    row.matches[BE_OFFLOAD_BY_TIMER] = match(timed.offload, timed.cuda, own_timer);
    row.matches[BE_OFFLOAD_BY_KERNELS] = match(timed.offload, timed.cuda, kernels);
    row.matches[BE_OFFLOAD_BY_PROCESS] = match(whole.offload, whole.cuda, process);
    row.matches[BE_CPU_BY_TIMER] = match(timed.other, timed.baseline, own_timer);
    row.matches[BE_CPU_BY_PROCESS] = match(whole.other, whole.baseline, process);
    return row;
}
