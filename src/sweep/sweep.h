/* From a sweep file to a plan. */
#ifndef BE_SWEEP_SWEEP_H
#define BE_SWEEP_SWEEP_H

#include "model/plan.h"
#include "support/file.h"

enum { BE_MAX_SWEEP_BYTES = 1 << 20 };

typedef struct {
    size_t max_threads;   /* what `max` means */
    size_t shard, shards; /* 0 of 1 for the whole sweep */
    /* Compiles and loads a user's workload into the plan. */
    be_status (*load_workload)(be_plan *plan, be_user_file file);
} be_sweep_context;

/* BE_INVALID with file, line and cause. The caller frees the plan, on failure too. */
be_status be_sweep_read(const char *path, const be_sweep_context *context, be_plan *plan);
be_status be_sweep_parse(const char *path, be_bytes bytes, const be_sweep_context *context,
                         be_plan *plan);

/* Sets the plan's workload from a built-in's name, or from a .c file's path within `folder`. */
be_status be_choose_workload(be_plan *plan, const char *name, const char *folder,
                             const be_sweep_context *context);

/* Adds a square size for every variant that has sizes on both sides of it. False if that adds no
 * case. */
bool be_plan_add_square(be_plan *plan, size_t extent);

#endif
