/* Joins the shards of one sweep. */
#ifndef BE_MODEL_MERGE_H
#define BE_MODEL_MERGE_H

#include "breakeven.h"
#include "model/results.h"

typedef struct {
    const char *path;
    be_results results;
} be_shard_file;

/* What the keys of its warnings start with. */
extern const char be_merge_warning[];

/* BE_INVALID for parts of different sweeps, sources or builds, for repeated shards and, unless
 * `allow_partial`, for missing or unfinished ones. Other conditions that differ, such as
 * the hardware or a compiler, each give a warning among the facts.
 * The caller frees `whole`, on failure too, before the parts, whose text it shares. */
be_status be_merge(const be_shard_file *parts, size_t count, bool allow_partial, be_results *whole);

#endif
