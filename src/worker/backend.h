/* What differs from one worker executable to the next. Each links one be_this_backend. */
#ifndef BE_WORKER_BACKEND_H
#define BE_WORKER_BACKEND_H

#include "model/protocol.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Work for thread `index` of `count`. */
typedef void be_task(void *context, size_t index, size_t count);

/* What only a GPU has. */
typedef struct {
    be_status (*free_bytes)(double *bytes);
    /* False where the driver's library for it is missing. */
    bool (*read_clock)(double *mhz, uint32_t *throttle);
    bool (*read_joules)(double *joules);
} be_gpu;

typedef struct {
    /* Writes lines of key=value. BE_UNSUPPORTED, with the reason, if it cannot work here. */
    be_status (*open)(int device_index, FILE *facts);
    const be_device *(*device)(void);
    /* Runs the worker's own parallel work, on the CPUs that a variant's threads use. */
    void (*team)(size_t count, be_task *task, void *context);
    be_status (*checksum)(const void *memory, size_t size_bytes, uint64_t *sum);
    be_status (*flush_cache)(void);

    /* The rest may be NULL. */
    be_status (*use_threads)(size_t count); /* comes right before the variant's calls */
    be_status (*load)(const be_user_code *code, be_variant *variant, be_outcome *outcome);
    be_status (*ceilings)(FILE *facts);
    be_status (*hello)(FILE *greeting);
    be_status (*empty_launch)(const be_call *call);
    const be_gpu *gpu;
    bool synchronises; /* a call waits for the GPU */
} be_backend;

extern const be_backend be_this_backend;

/* The variants linked into this worker, ended by NULL. make generates it. */
extern const be_variant *const be_linked_variants[];

/* A team of pinned POSIX threads that ends with the task, for back ends without OpenMP. */
void be_thread_team(size_t count, be_task *task, void *context);

#ifdef __cplusplus
}
#endif

#endif
