/* Every case and everything derived from it, for other programs. */
#ifndef BE_REPORT_CSV_H
#define BE_REPORT_CSV_H

#include "analysis/analysis.h"

/* A header, and a row for each case in the sweep's order. */
void be_write_cases_csv(FILE *out, const be_analysis *analysis);

#endif
