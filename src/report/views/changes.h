/* The report of a comparison. */
#ifndef BE_REPORT_VIEWS_CHANGES_H
#define BE_REPORT_VIEWS_CHANGES_H

#include "analysis/comparison.h"
#include "report/document.h"

void be_build_changes(be_document *document, const be_comparison *comparison);

#endif
