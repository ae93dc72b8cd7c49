/* What the figures of the overview's rows share. */
#ifndef BE_REPORT_FIGURES_OVERVIEW_H
#define BE_REPORT_FIGURES_OVERVIEW_H

#include "report/figures/subject.h"
#include "report/views/overview.h"

/* With its remarks and the overview's warnings. `canvas` may be NULL. */
void be_end_overview_figure(const be_subject *subject, const be_overview *overview,
                            be_canvas *canvas, const char *name);

#endif
