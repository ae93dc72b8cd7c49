/* From a sweep file to a plan. */
#ifndef BE_SWEEP_SWEEP_H
#define BE_SWEEP_SWEEP_H

#include "sweep/context.h"
#include "sweep/yaml.h"

enum { BE_MAX_SWEEP_BYTES = 1 << 20 };
enum { BE_MAX_SWEEPS = 500 }; /* in one study */

/* BE_INVALID with file, line and cause. The caller frees the plan, on failure too. */
be_status be_sweep_read(const char *path, const be_sweep_context *context, be_plan *plan);
be_status be_sweep_parse(const char *path, be_bytes bytes, const be_sweep_context *context,
                         be_plan *plan);

/* The same from a tree that no file holds. The plan points into its texts. */
be_status be_sweep_from_tree(const be_node *root, const be_sweep_context *context, be_plan *plan);

/* Adds a square size, in each type and kind of data, for every variant that has sizes on both sides
 * of it. False if that adds no case. */
bool be_plan_add_square(be_plan *plan, size_t extent);

#endif
