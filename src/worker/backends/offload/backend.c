/* The back ends for OpenMP on the GPU. CUDA's runtime opens the card first, and OpenMP's adopts the
 * context that it finds, so operands, copies and timers are the same as for CUDA kernels. */
#include <omp.h>

#include "support/text.h"
#include "worker/backends/gpu/gpu.h"
#include "worker/backends/offload/regions.h"
#include "worker/backends/offload/runtime.h"

/* Without a device, a target region quietly runs on the host, even where offload is "mandatory". */
static bool runs_on_gpu(void) {
    int on_host = 1;
#pragma omp target map(from : on_host)
    on_host = omp_is_initial_device();
    return !on_host;
}

static be_status why_on_host(void) {
    const char *setting = getenv("OMP_TARGET_OFFLOAD");
    if (setting != NULL && be_same_name(setting, "disabled")) {
        return be_fail(BE_UNSUPPORTED, "OpenMP would run on the host, as OMP_TARGET_OFFLOAD is %s",
                       setting);
    }
    return be_runtime_why_on_host();
}

static be_status open_backend(int device_index, FILE *facts) {
    BE_TRY(be_gpu_open(device_index, facts));
    BE_TRY(be_runtime_adopt_card());
    if (device_index < omp_get_num_devices()) {
        omp_set_default_device(device_index);
        if (runs_on_gpu()) { /* this first region also compiles the kernels for the card */
            fputs(be_runtime_fact, facts);
            return BE_OK;
        }
    }
    return why_on_host();
}

static be_status empty_launch(void) {
#pragma omp target
    { __asm__ volatile(""); }
    return BE_OK;
}

static const be_gpu gpu = {empty_launch,
                           be_nvml_read_clock,
                           be_nvml_read_joules,
                           .always_waits = true,
                           .is_shared = be_gpu_is_shared,
                           .tracer = &be_cupti_tracer,
                           .let_profiler_count = be_gpu_let_profiler_count,
                           .poison_shared_memory = be_gpu_poison_shared_memory};

const be_backend be_this_backend = {
    .open = open_backend,
    .memory = &be_gpu_memory,
    .team = be_thread_team,
    .use_teams = be_use_teams,
    .flush_cache = be_gpu_flush_cache,
    .gpu = &gpu,
    .watch = &be_region_watch,
};
