/* The overview's comparisons of calls. */
#ifndef BE_ANALYSIS_CALL_MATCHES_H
#define BE_ANALYSIS_CALL_MATCHES_H

#include "analysis/matches.h"

/* Those at one size, but for the cold ones. `gpu` is a point of be_gpu_without_tensor_cores, and
 * `plain` names the plain loop. */
be_overview_row be_calls_row_at(const be_point *gpu, const char *plain, bool has_gpu);

/* Gives a warm row its cold comparison from `cold`, a row of the same size. That needs a cold time
 * for both of the warm row's sides, or for code that is level with them when warm, or else slower
 * code could stand in for one. */
void be_add_cold_match(be_overview_row *row, const be_overview_row *cold);

#endif
