/* The way in for a workload's code, ours or a user's. */
#ifndef BE_EDGE_LOAD_H
#define BE_EDGE_LOAD_H

#include "breakeven_workload.h"

/* It stays loaded for the rest of the process. BE_INVALID if its descriptor makes no sense. */
be_status be_load_workload(const char *library, const be_workload **workload);

be_status be_check_workload(const be_workload *workload);
/* Each must be an identifier, and come once. */
be_status be_check_workload_names(const be_workload *workload);

#endif
