/* Everything that follows from one results file: times, speedups, marks, and the cases arranged
 * by size and by variant. Reports and figures only present what is here. */
#ifndef BE_ANALYSIS_ANALYSIS_H
#define BE_ANALYSIS_ANALYSIS_H

#include "analysis/arrange.h"
#include "analysis/measured.h"
#include "analysis/setup.h"
#include "analysis/speedup.h"
#include "analysis/trust.h"

/* With the sweep's own baseline. `results` must outlive the analysis. */
void be_analyse(const be_results *results, be_analysis *analysis);
void be_analysis_free(be_analysis *analysis);

/* From here on, its variants are shown by their labels. */
void be_use_labels(be_analysis *analysis);

/* That of its sweep; "" if it has no case. */
const char *be_workload_of(const be_analysis *analysis);

int be_date_order(const be_analysis *a, const be_analysis *b);

/* Whether some size of those files has a fastest GPU case. */
bool be_any_gpu_leads(const be_analysis *analyses, size_t count);

/* Whether some case has the mark. */
bool be_is_marked(const be_analysis *analysis, be_mark mark);

/* Cases that are neither `ok` nor `skipped`. */
size_t be_count_failures(const be_analysis *analysis);

/* A sweep has only whole programs, or none. */
bool be_measures_programs(const be_analysis *analysis);

#endif
