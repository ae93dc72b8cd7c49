/* What reading a sweep needs from outside: this machine, and a compiler for the user's files. */
#ifndef BE_SWEEP_CONTEXT_H
#define BE_SWEEP_CONTEXT_H

#include "model/plan.h"

typedef struct {
    size_t max_threads;   /* what `max` means */
    size_t shard, shards; /* 0 of 1 for the whole sweep */
    /* Compiles and loads a user's workload into plan->typed[real]. */
    be_status (*load_workload)(be_plan *plan, const char *folder, const char *file,
                               be_real_id real);
    /* The same for the descriptor that is there now, which the sweep has declared. */
    be_status (*load_declared)(be_plan *plan, be_real_id real);
    /* Corrects a user's variant's form, and reads its descriptor if it has one. May be NULL. */
    be_status (*inspect_code)(be_plan *plan, be_defines defines, be_own_code *own,
                              be_variant_info *info);
    /* Whose runtime a user's offload code needs: gcc's or LLVM's. May be NULL. */
    be_backend_id (*offload_backend)(be_arena *arena, const be_own_code *own);
    /* What `max` means for a back end, whose library may be built for fewer. May be NULL. */
    size_t (*most_threads)(be_backend_id backend, size_t max_threads);
} be_sweep_context;

#endif
