/* Sweeps as a Slurm job array, followed by a job that merges the shards. */
#ifndef BE_RUN_SLURM_H
#define BE_RUN_SLURM_H

#include "breakeven.h"
#include "support/text.h"

typedef struct {
    be_words sweeps, outputs;
    be_words names;     /* that `run` gives their results */
    const char *folder; /* for shards and logs */
    size_t shards;
    bool wait, force, require_gpu;
    char *const *options; /* the user's, for sbatch */
    size_t option_count;
    const char *machine; /* or NULL */
} be_submission;

/* Prints the two jobs' ids. With `wait`, returns when the
 * merge job has ended, and fails with its message if it did. */
be_status be_submit(const be_submission *submission);

/* Whether the shards in that folder were submitted with --force, and are yet to be merged. */
bool be_is_replacing(be_arena *arena, const char *folder);

#endif
