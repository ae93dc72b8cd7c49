/* What differs from one worker executable to the next. Each links one be_this_backend. */
#ifndef BE_WORKER_BACKEND_H
#define BE_WORKER_BACKEND_H

#include "edge/watch.h"
#include "model/protocol.h"
#include "support/team.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A place for operands. */
typedef struct {
    const char *name;
    const be_device *(*device)(void);
    be_status (*checksum)(const void *memory, size_t size_bytes, uint64_t *sum);
    be_status (*free_bytes)(double *bytes);
} be_memory;

typedef struct {
    be_status (*start)(void); /* once started, it stays so */
    /* All that has ended since the last time, and one without times if any were lost. The caller
     * frees these two's results. */
    be_timed_activities (*collect)(void);
    char *(*name_of)(const char *symbol);
} be_tracer;

/* What only a GPU has. */
typedef struct {
    be_status (*empty_launch)(void);
    /* False where the driver's library for it is missing. */
    bool (*read_clock)(double *mhz, uint32_t *throttle);
    bool (*read_joules)(double *joules);
    bool always_waits;       /* no call can be queued behind another */
    bool (*is_shared)(void); /* another process is working on it now; may be NULL */
    const be_tracer *tracer; /* may be NULL */
    be_status (*let_profiler_count)(bool counts);
    be_status (*poison_shared_memory)(void); /* may be NULL */
} be_gpu;

/* Around one call. The count is 0 if it cannot be known. */
typedef struct {
    void (*start)(void);
    size_t (*count)(void);
} be_thread_counter;

/* Launches one kernel by the shape in `code`. `arguments` points to each argument. */
typedef struct {
    /* From a cubin if `library` is NULL. Notes its registers and occupancy. */
    be_status (*open)(const be_code *code, void *library, be_outcome *outcome);
    be_status (*launch)(void **arguments);
} be_launcher;

struct be_bench;

typedef struct {
    /* Writes lines of key=value. BE_UNSUPPORTED, with the reason, if it cannot work here. */
    be_status (*open)(int device_index, FILE *facts);
    const be_memory *memory;
    /* Runs the worker's own parallel work, on the CPUs that a variant's threads use. */
    void (*team)(size_t count, be_task *task, void *context);
    be_status (*flush_cache)(void);

    /* The rest may be NULL. */
    void *(*open_library)(const be_code *code, size_t threads); /* in place of dlopen */
    be_status (*use_threads)(size_t count); /* comes right before the variant's calls */
    void (*use_teams)(be_teams teams);      /* likewise */
    be_status (*ceilings)(FILE *facts);
    be_status (*hello)(FILE *greeting);
    const be_thread_counter *thread_counter;
    const be_gpu *gpu;
    const be_launcher *launcher;
    be_status (*simulate)(struct be_bench *bench); /* only the simulator's; it starts each case */
    be_watch *watch;                               /* in place of each library's own */
} be_backend;

extern const be_backend be_this_backend;

/* A team of pinned POSIX threads that ends with the task, for back ends without OpenMP. */
void be_thread_team(size_t count, be_task *task, void *context);

#ifdef __cplusplus
}
#endif

#endif
