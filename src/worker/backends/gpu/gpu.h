/* What the CUDA and the offload back ends share. */
#ifndef BE_WORKER_GPU_H
#define BE_WORKER_GPU_H

#include <dlfcn.h>

#include "worker/backend.h"

#ifdef __cplusplus
extern "C" {
#endif

be_status be_gpu_open(int device_index, FILE *facts);
/* The open card's compute capability, such as 75. */
int be_gpu_arch(void);
int be_gpu_count(void);
/* Makes a wait for the card spin, as it does unless some library has asked for sleep. */
be_status be_gpu_spin_to_wait(void);
be_status be_gpu_flush_cache(void);
be_status be_gpu_poison_shared_memory(void);
be_status be_gpu_let_profiler_count(bool counts);
extern const be_memory be_gpu_memory;

int be_cuda_major_version(void);

/* Sets the pointer at `function` from a library that was opened at run time. */
static inline bool be_bind(void *library, const char *name, void *function) {
    return (*(void **)function = dlsym(library, name)) != NULL;
}

/* cubin.c. The first takes code that the driver has loaded, and so is sound. The second then fills
 * in a launch's hash, local memory and mode. */
void be_learn_from_cubin(const char *bytes, size_t size_bytes);
void be_describe_launch(be_timed_activity *launch);

/* cupti.c */
extern const be_tracer be_cupti_tracer;
/* Makes a tracer that has started give allocations and releases too. */
be_status be_cupti_trace_memory(void);

/* sharing.cu. It takes 4 ms. */
bool be_gpu_is_shared(void);

/* nvml.c. The card is found by its place on the PCI bus: NVML numbers cards in its own way, and a
 * MIG slice has a UUID that is not its card's. The fact `no_energy` says why there are no joules.
 */
void be_nvml_open(const char *bus_id, FILE *facts);
bool be_nvml_read_clock(double *mhz, uint32_t *throttle);
bool be_nvml_read_joules(double *joules);

#ifdef __cplusplus
}
#endif

#endif
