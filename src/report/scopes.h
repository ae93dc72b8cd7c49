/* The names of scopes, which say as much as it takes to tell one from the others. */
#ifndef BE_REPORT_SCOPES_H
#define BE_REPORT_SCOPES_H

#include "analysis/analysis.h"

/* In what other scopes differ from one. Types and data count only within its workload. */
typedef struct {
    bool workload, type, data, cache;
} be_contrast;

/* Of the scope that `record` belongs to, against the scopes of `count` files. */
be_contrast be_contrast_of(const be_record *record, const be_analysis *analyses, size_t count);

/* The type and data: "double, banded". Plain float goes without saying unless they vary. */
const char *be_say_input(be_arena *arena, const be_record *record, be_contrast contrast);
/* The same if they vary, and otherwise "": for headings and titles. */
const char *be_say_varying_input(be_arena *arena, const be_record *record, be_contrast contrast);

/* "spmv, double, banded, warm cache". */
const char *be_say_scope(be_arena *arena, const be_analysis *analysis, const be_case_scope *scope);

#endif
