/* A panel whose marks are named beside it. Unlike a key, that finds a mark that another hides. */
#ifndef BE_REPORT_FIGURES_CALLOUTS_H
#define BE_REPORT_FIGURES_CALLOUTS_H

#include "report/figures/curves.h"

/* A thin line leads from the last dot of each curve to its label. The panel grows past `least_pt`
 * if the labels need that. */
void be_put_panel_with_callouts(be_canvas *canvas, const be_panel *panel, double least_pt);

#endif
