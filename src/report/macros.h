/* Every number as a LaTeX macro, so that a manuscript's text follows its data. */
#ifndef BE_REPORT_MACROS_H
#define BE_REPORT_MACROS_H

#include <stdio.h>

#include "report/files.h"

/* Defines \bevalue{KEY}, and a line `\bedefine{KEY}{VALUE}` for each value that exists.
 * docs/reports.md lists the keys. */
void be_write_macros(FILE *out, const be_files *files);

#endif
