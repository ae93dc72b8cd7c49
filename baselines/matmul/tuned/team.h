/* Carries out a plan on the OpenMP team. */
#ifndef BE_MATMUL_TUNED_TEAM_H
#define BE_MATMUL_TUNED_TEAM_H

#include "plan.h"

size_t be_matmul_workspace_bytes(const be_matmul_plan *plan);

/* C = A B. The workspace is aligned to a cache line. */
void be_matmul_run(const be_matmul_plan *plan, const float *a, const float *b, float *c,
                   void *workspace);

#endif
