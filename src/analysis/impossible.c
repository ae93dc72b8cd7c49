/* Physical bounds, which hold for data in any cache, and a bound from the measured ceilings. */
#include "analysis/impossible.h"

#include <math.h>
#include <string.h>

/* Twice what the widest core can do in its first cache: three 64-byte accesses a cycle at 5.7 GHz
 * are 1.1 TB/s. */
static const double THREAD_BYTES_PER_S = 2.2e12;
/* No call can hand work to another core, and hear back, in less. */
static const double HAND_OVER_S = 2e-8;
/* A kernel's data pass its multiprocessor's port to the second cache: 64 bytes a cycle, here at
 * 4 GHz. A whole H100 reaches a fifth of that. */
static const double MULTIPROCESSOR_BYTES_PER_S = 2.5e11;
/* For a file that does not say how many threads or multiprocessors there were. */
static const double MOST_UNITS = 4096;
/* Symmetry can halve the arithmetic, and tensor cores give FP32 products at almost four times the
 * FP32 units' rate. */
static const double MOST_OVER_ROOFLINE = 4;

static double units_of(const be_machine *machine, const char *key) {
    const double units = be_machine_number(machine, key);
    return isnan(units) ? MOST_UNITS : units;
}

/* Code may start threads of its own, whatever number it was given. */
static double least_cpu_time_s(const be_machine *machine, const be_record *record) {
    const double threads = fmax(units_of(machine, "cpu_threads"), be_threads_used(record));
    const double alone_s = record->least_bytes / THREAD_BYTES_PER_S;
    return fmin(alone_s, HAND_OVER_S + alone_s / threads);
}

double be_least_time_s(const be_machine *machine, const be_record *record) {
    if (!be_on_gpu(record)) {
        return least_cpu_time_s(machine, record);
    }
    const double gpu_s =
        record->least_bytes / MULTIPROCESSOR_BYTES_PER_S / units_of(machine, "gpu_multiprocessors");
    /* Code that gets host memory may choose to stay on the CPU. */
    return record->host_operands ? fmin(gpu_s, least_cpu_time_s(machine, record)) : gpu_s;
}

double be_least_plausible_time_s(const be_machine *machine, const be_record *record) {
    const be_roof roof = be_roof_of(machine, record);
    const double cache_bytes = be_last_cache_bytes(machine, record);
    /* A cache that holds a fair part of the data lets honest code pass the memory's ceiling. */
    const bool streams = strcmp(record->cache, "cold") == 0 ||
                         record->footprint_bytes > MOST_OVER_ROOFLINE * cache_bytes;
    const double memory_s = streams ? record->bytes / roof.bytes_per_s : NAN;
    return fmax(memory_s, record->flops / roof.flops_per_s) / MOST_OVER_ROOFLINE;
}
