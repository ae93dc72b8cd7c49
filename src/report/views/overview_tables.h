/* The overview's tables. Each adds its caption and its notes, or nothing if no row has news. */
#ifndef BE_REPORT_VIEWS_OVERVIEW_TABLES_H
#define BE_REPORT_VIEWS_OVERVIEW_TABLES_H

#include "report/views/overview.h"
#include "report/views/view.h"

typedef struct {
    be_view view;
    be_arena *arena;
    const be_files *files;
    const be_overview *overview;
    const char *caption; /* until the first row has put it into the document */
} be_overview_table;

be_overview_table be_open_overview_table(const be_report *report, const be_overview *overview,
                                         const char *caption);
/* Starts the row of a workload, or one of another name. */
void be_start_workload(be_overview_table *table, const be_overview_row *row);
void be_start_summary(be_overview_table *table, const char *name);
/* With its interval, and then `flag`. */
void be_ratio_cell(be_overview_table *table, const char *title, be_estimate ratio,
                   const char *flag);
/* Adds the note unless it is "", or the table has no row. */
void be_close_overview_table(const be_overview_table *table, const char *note);

typedef void be_overview_part(const be_report *report, const be_overview *overview);
be_overview_part be_add_splits, be_add_tensor_cores, be_add_repaying_calls;

#endif
