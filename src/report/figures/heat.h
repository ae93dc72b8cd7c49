/* A heat map of cases, each as a percentage of its variant's best speed at its size. */
#ifndef BE_REPORT_FIGURES_HEAT_H
#define BE_REPORT_FIGURES_HEAT_H

#include "report/figures/subject.h"

typedef struct {
    const char *labels[2]; /* of its column and its row */
    const be_measured *entry;
    const be_measured *best; /* what 100% is; NULL if nothing has a time at that size */
} be_heat_case;

typedef struct {
    const char *titles[2]; /* of the columns and of the rows */
    BE_LIST(be_heat_case) cases;
    const be_measured *kept; /* a case whose cell stays when there are too many to show */
} be_heat_map;

/* A cell shows the fastest of its cases. */
void be_put_heat_map(be_canvas *canvas, const be_heat_map *map);

#endif
