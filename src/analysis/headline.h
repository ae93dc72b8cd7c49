/* The comparisons that stand for a sweep. */
#ifndef BE_ANALYSIS_HEADLINE_H
#define BE_ANALYSIS_HEADLINE_H

#include "analysis/analysis.h"

typedef struct {
    const be_measured *best;    /* NULL if no case may lead */
    const char *baseline;       /* a variant, or "" for the fastest CPU case */
    const be_measured *against; /* its case at that size; NULL if there is none but `best` */
} be_headline;

/* The fastest GPU case, or failing any the fastest CPU case, at the largest size. A size with a
 * baseline goes before one without, and then one on the axis before another. */
be_headline be_headline_of(const be_case_scope *scope, const char *baseline);

enum { BE_MOST_HEADLINES = 2 };

/* Those against `plain` and against the fastest CPU case; or else one against the sweep's own
 * baseline, against `serial`, or against nothing. Returns how many. */
size_t be_summarise(const be_analysis *analysis, const be_case_scope *scope, const char *plain,
                    be_headline headlines[BE_MOST_HEADLINES]);

#endif
