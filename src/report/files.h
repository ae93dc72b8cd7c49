/* Analysed results files, as reports and figures take them. */
#ifndef BE_REPORT_FILES_H
#define BE_REPORT_FILES_H

#include "analysis/analysis.h"

typedef struct {
    const be_analysis *analyses;
    const char **labels; /* the files' names, with their folders where they would be alike */
    size_t count;
    const char *plain; /* the variant to compare with, besides the fastest CPU code */
} be_files;

/* Its sweep's name, unless it has none or another file has the same; and then its label. */
const char *be_name_of_file(const be_files *files, size_t index);

bool be_has_several_workloads(const be_files *files);

#endif
