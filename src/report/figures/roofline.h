/* The roofline of all workloads. */
#ifndef BE_REPORT_FIGURES_ROOFLINE_H
#define BE_REPORT_FIGURES_ROOFLINE_H

#include "report/figures/subject.h"
#include "report/views/overview.h"

/* NULL if no workload has a place under a ceiling. */
be_canvas *be_begin_overview_roofline(const be_subject *subject, const be_overview *overview);

#endif
