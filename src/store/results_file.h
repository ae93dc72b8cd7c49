/* Results as an HDF5 file. */
#ifndef BE_STORE_RESULTS_FILE_H
#define BE_STORE_RESULTS_FILE_H

#include "breakeven.h"
#include "model/results.h"

/* Replaces `path` in one step, or leaves it as it was. */
be_status be_results_write(const char *path, const be_results *results);

/* Reads every format so far. BE_INVALID, naming which, for a missing, truncated, foreign or newer
 * file. On failure there is nothing to free. */
be_status be_results_read(const char *path, be_results *results);

#endif
