/* How CPU code gains from threads. A case counts with the number of threads that ran. */
#ifndef BE_ANALYSIS_SCALING_H
#define BE_ANALYSIS_SCALING_H

#include "analysis/measured.h"

/* Gives an efficiency to the fastest case at each number of threads, if there are two numbers. */
void be_find_efficiencies(be_arena *arena, const be_point *point);

/* Those cases, by their threads. */
be_entries be_scaling_cases(be_arena *arena, const be_point *point);

/* Its efficiency times its threads: the speedup over one thread, if that was tried. */
be_estimate be_thread_speedup(const be_measured *entry);

#endif
