/* Baselines, and speedups over them. Setting one is the last step of an analysis. */
#ifndef BE_ANALYSIS_SPEEDUP_H
#define BE_ANALYSIS_SPEEDUP_H

#include "analysis/measured.h"
#include "breakeven.h"

/* The case that speedups over `variant` are over, or NULL. "" is the fastest CPU case. */
const be_measured *be_baseline_of(const be_group *group, const char *variant);

/* Of a case that is some point's best for that charge. `baseline` may be NULL. */
be_estimate be_speedup_over(const be_measured *baseline, const be_measured *entry,
                            be_charge charge);

/* Takes every entry's speedups again, over `variant`. */
void be_set_baseline(be_analysis *analysis, const char *variant);
/* The same for a name that a user typed: BE_INVALID, with a suggestion, if no case has it. */
be_status be_choose_baseline(be_analysis *analysis, const char *name);

#endif
