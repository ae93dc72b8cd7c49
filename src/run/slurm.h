/* A sweep as a Slurm job array, followed by a job that merges the shards. */
#ifndef BE_RUN_SLURM_H
#define BE_RUN_SLURM_H

#include "breakeven.h"

typedef struct {
    const char *sweep, *output;
    size_t shards;
    bool wait, force, require_gpu;
    char *const *options; /* the user's, for sbatch */
    size_t option_count;
} be_submission;

/* Shards and logs go to OUTPUT.parts/. Prints the two jobs' ids. With `wait`, returns when the
 * merge job has ended, and fails with its message if it did. */
be_status be_submit(const be_submission *submission);

#endif
