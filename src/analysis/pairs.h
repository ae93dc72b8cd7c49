/* Offload code and CUDA code that may fairly be set against each other. */
#ifndef BE_ANALYSIS_PAIRS_H
#define BE_ANALYSIS_PAIRS_H

#include "analysis/analysis.h"

/* How much care has gone into a variant. Libraries and the steps between have no counterpart. */
typedef enum { BE_EFFORT_PLAIN, BE_EFFORT_TUNED, BE_EFFORT_OWN, BE_EFFORT_OTHER } be_effort;

typedef struct {
    const be_measured *offload, *cuda; /* both NULL if there is no such pair */
} be_fair_pair;

/* The fastest of each with that effort, on the same units, and both without their copies. */
be_fair_pair be_fair_pair_at(const be_group *group, be_effort effort);

#endif
