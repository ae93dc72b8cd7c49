/* Divides a speedup between the machines and the codes, where a roofline describes both sides. */
#include "analysis/split.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Code that reaches this share of the memory's rate shows that the work is mostly moving data. */
static const double MOSTLY_MEMORY = 0.5;

const char *const be_bound_names[BE_BOUND_COUNT] = {[BE_BOUND_MEMORY] = "memory",
                                                    [BE_BOUND_FP32] = "FP32",
                                                    [BE_BOUND_FP64] = "FP64",
                                                    [BE_BOUND_TENSOR] = "tensor",
                                                    [BE_BOUND_TENSOR_FP64] = "FP64 tensor"};

/* What that ceiling allows the case; NAN if it was not measured. */
static double least_time_s(const be_machine *machine, const be_record *record, be_bound bound) {
    const be_roof roof = be_roof_of(machine, record);
    if (bound == BE_BOUND_FP64 && be_on_gpu(record)) { /* the roof is the tensor cores' */
        return record->flops / be_machine_number(machine, "ceiling.gpu_fp64_flops_per_s");
    }
    return bound == BE_BOUND_MEMORY ? record->bytes / roof.bytes_per_s
                                    : record->flops / roof.flops_per_s;
}

/* Each measurement of one machine's ceilings. */
typedef BE_LIST(const be_machine *) measurements;

/* A busy host only lowers a measured ceiling, so every case is held to the highest. */
static be_attainment attainment_under(measurements all, const be_measured *entry, be_bound bound) {
    double least_s = NAN;
    for (size_t i = 0; i < all.count; i++) {
        least_s = fmin(least_s, least_time_s(all.items[i], entry->record, bound));
    }
    return (be_attainment){bound, least_s / entry->time.value};
}

static be_attainment of_arithmetic(measurements all, const be_measured *entry) {
    if (strcmp(entry->record->precision, "fp64") != 0) {
        return attainment_under(
            all, entry, be_uses_tensor_cores(entry->record) ? BE_BOUND_TENSOR : BE_BOUND_FP32);
    }
    const be_attainment ordinary = attainment_under(all, entry, BE_BOUND_FP64);
    const be_attainment tensor = attainment_under(all, entry, BE_BOUND_TENSOR_FP64);
    return ordinary.share > 1 && tensor.share < ordinary.share ? tensor : ordinary;
}

static be_attainment attainment_of(measurements all, const be_measured *entry) {
    const be_attainment arithmetic = of_arithmetic(all, entry);
    const be_attainment memory = attainment_under(all, entry, BE_BOUND_MEMORY);
    return arithmetic.share > memory.share ? arithmetic : memory;
}

static be_split_status status_of(const be_measured *entry, be_attainment reached) {
    if (entry->record->host_operands) {
        return BE_SPLIT_OWN_COPIES;
    }
    if (!(entry->roofline > 0)) {
        return BE_SPLIT_NO_CEILING;
    }
    if (entry->marks[BE_MARK_IN_CACHE] && reached.bound == BE_BOUND_MEMORY) {
        return BE_SPLIT_IN_CACHE;
    }
    return entry->marks[BE_MARK_ABOVE_ROOFLINE] && reached.share > 1 ? BE_SPLIT_ABOVE_CEILING
                                                                     : BE_SPLIT_DONE;
}

/* Of the highest ceilings. Its interval spans the ratios of the single measurements. */
static be_estimate ceiling_ratio(measurements all, const be_split *split, const be_measured *gpu,
                                 const be_measured *cpu) {
    const double value = split->cpu.share * cpu->time.value / (split->gpu.share * gpu->time.value);
    double low = NAN;
    double high = NAN;
    for (size_t i = 0; i < all.count; i++) {
        const double ratio = least_time_s(all.items[i], cpu->record, split->cpu.bound) /
                             least_time_s(all.items[i], gpu->record, split->gpu.bound);
        low = fmin(low, ratio);
        high = fmax(high, ratio);
    }
    return low < high ? (be_estimate){value, fmin(value, low), fmax(value, high)}
                      : (be_estimate){value, NAN, NAN};
}

be_split be_split_of(const be_measured *gpu, const be_measured *cpu, const be_analysis *analyses,
                     size_t count) {
    be_split split = {BE_SPLIT_NO_PAIR, .speedup = be_no_estimate(), .ceilings = be_no_estimate(),
                      .efficiency = be_no_estimate()};
    if (gpu == NULL || cpu == NULL) {
        return split;
    }
    measurements all = {0};
    for (const be_analysis *file = analyses; file < analyses + count; file++) {
        for (size_t i = 0; i < file->machines.count; i++) {
            if (be_same_hardware(&file->machines.items[i], gpu->machine)) {
                BE_PUSH(all, &file->machines.items[i]);
            }
        }
    }
    split.gpu = attainment_of(all, gpu);
    split.cpu = attainment_of(all, cpu);
    split.status = status_of(gpu, split.gpu);
    split.status = split.status == BE_SPLIT_DONE ? status_of(cpu, split.cpu) : split.status;
    if (split.status == BE_SPLIT_DONE && !(of_arithmetic(all, gpu).share > 0) &&
        fmax(split.gpu.share, split.cpu.share) < MOSTLY_MEMORY) {
        split.status = BE_SPLIT_UNCOUNTED;
    }
    if (split.status == BE_SPLIT_DONE) {
        const be_estimate ceilings = ceiling_ratio(all, &split, gpu, cpu);
        const be_estimate exact = {ceilings.value, ceilings.value, ceilings.value};
        split.ceilings = ceilings;
        split.speedup = be_estimate_ratio(cpu->time, gpu->time);
        split.efficiency =
            be_estimate_ratio(split.speedup, be_has_interval(ceilings) ? ceilings : exact);
    }
    free(all.items);
    return split;
}
