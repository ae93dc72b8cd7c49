/* The second step of an analysis. */
#ifndef BE_ANALYSIS_ARRANGE_H
#define BE_ANALYSIS_ARRANGE_H

#include "analysis/measured.h"

/* Sorts entries that have their times into scopes, groups and series, and finds the fastest. */
void be_arrange(be_analysis *analysis);

/* 0 for two cases of one variant, with the same caveats. They may be in different files. */
int be_by_series(const be_measured *a, const be_measured *b);

/* The series that `entry` belongs to, and a series' point at a size; NULL if there is none. */
const be_series *be_series_of(const be_case_scope *scope, const be_measured *entry);
const be_point *be_point_at(const be_series *series, const be_group *group);

#endif
