/* The best way to get a result from a GPU, for a program whose data is in host memory. The plain
 * way copies in, calls and copies out. Staged copies, or code that overlaps its own copies with its
 * work, may beat that. */
#ifndef BE_ANALYSIS_BEST_WAY_H
#define BE_ANALYSIS_BEST_WAY_H

#include "analysis/analysis.h"

/* A point for each size, with the fastest GPU case that may lead under each charge. Code that makes
 * its own copies, in a way that no charge names, stands for one only where no other was timed.
 * `first` is NULL. */
be_series be_gpu_at_its_best(be_arena *arena, const be_case_scope *scope);
/* The same, of code that keeps to the ordinary arithmetic units. */
be_series be_gpu_without_tensor_cores(be_arena *arena, const be_case_scope *scope);

/* The same for the shortest total from pinned and from pageable memory, by any way, where that is
 * news: a kind of memory has no cases unless the plain way was measured, and is beaten somewhere.
 */
be_series be_best_way(be_arena *arena, const be_case_scope *scope);

#endif
