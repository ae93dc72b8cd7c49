/* Times that are too short to believe. docs/reports.md gives the reasoning. */
#ifndef BE_ANALYSIS_IMPOSSIBLE_H
#define BE_ANALYSIS_IMPOSSIBLE_H

#include "analysis/measured.h"

/* The least time in which any machine like this one could move the case's `least_bytes`. */
double be_least_time_s(const be_machine *machine, const be_record *record);

/* A time so far below the case's roofline that only code which skips work could reach it, or an
 * algorithm that the workload's counts do not describe. NAN if no ceiling bounds the case. */
double be_least_plausible_time_s(const be_machine *machine, const be_record *record);

#endif
