/* The figures, for a format that can hold them. */
#include "report/sections/sections.h"

void be_add_figures(const be_report *report) {
    (void)report;
}
