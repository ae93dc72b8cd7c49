/* Every case and everything derived from it, for other programs. */
#ifndef BE_REPORT_CSV_H
#define BE_REPORT_CSV_H

#include <stdio.h>

#include "report/files.h"

typedef struct {
    const char *name, *unit, *help; /* the help is Markdown */
    const char *value;
    bool is_text;
} be_csv_field;

typedef BE_LIST(be_csv_field) be_csv_fields;

/* The columns in order, for their names, units and help. The caller frees `items`. */
be_csv_fields be_csv_columns(be_arena *arena);

/* A header, and a row for each case in the order of the files and their sweeps. */
void be_write_cases_csv(FILE *out, const be_files *files);

#endif
