/* The second step of an analysis. */
#ifndef BE_ANALYSIS_ARRANGE_H
#define BE_ANALYSIS_ARRANGE_H

#include "analysis/analysis.h"

/* Sorts entries that have their times into scopes, groups and series, and finds the fastest. */
void be_arrange(be_analysis *analysis);

#endif
