/* The labels that a sweep gives its variants. */
#ifndef BE_ANALYSIS_LABELS_H
#define BE_ANALYSIS_LABELS_H

#include "analysis/measured.h"

/* The sweep's label for the variant, or else its name. */
const char *be_label_of(const be_series *series);
/* Makes that the `shown_name` of every case. */
void be_use_labels(be_analysis *analysis);

#endif
