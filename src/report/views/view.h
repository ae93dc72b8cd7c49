/* The sections of a report. Each adds its blocks to the document, or none if it has no news. */
#ifndef BE_REPORT_VIEWS_VIEW_H
#define BE_REPORT_VIEWS_VIEW_H

#include "report/marks.h"
#include "report/warnings.h"

typedef struct {
    be_document *document;
    be_arena *arena; /* the document's */
    const be_files *files;
    const be_named_file *named; /* the same files */
    const be_format *format;
    const be_analysis *analysis; /* the file, and its scope, that a section is about */
    const be_case_scope *scope;
} be_report;

#define BE_SAY(report, kind, ...)                                                                  \
    be_add_text((report)->document, kind, be_arena_format((report)->arena, __VA_ARGS__))

/* A table in the making. Each cell comes with its column's title, and every row has the same
 * columns. The table enters the document when its first row ends. */
typedef struct {
    be_document *document;
    be_table *table; /* NULL until then */
    BE_LIST(be_column) columns;
    be_sentences cells;
} be_view;

void be_name_cell(be_view *view, const char *title, const char *text);
void be_number_cell(be_view *view, const char *title, const char *text);
void be_interval_cell(be_view *view, const char *text); /* of the number before it */
void be_prose_cell(be_view *view, const char *title, const char *text);
void be_end_row(be_view *view);

const char *be_break_even_title(be_arena *arena, const be_record *record, be_charge charge);

typedef bool be_case_test(const be_measured *entry);
typedef void be_case_columns(const be_report *report, be_view *view, const be_measured *entry);

/* A row for each timed case of the scope that `wanted` accepts. Returns whether there was any. */
bool be_list_cases(const be_report *report, be_case_test *wanted, be_case_columns *columns);

typedef void be_section(const be_report *report);

/* Those of these kinds, as be_draw_figures takes them. All but the first `shown` are folded. */
void be_add_figures_of(const be_report *report, be_words kinds, size_t shown);

/* The overview's means, as a short list without its warnings. */
void be_add_main_finding(const be_report *report);

be_section be_add_overview, be_add_headline, be_add_portability, be_add_models, be_add_findings,
    be_add_claims, be_add_breakeven, be_add_figures, be_add_speedup_grids, be_add_throughput_grid,
    be_add_payoff_grids, be_add_best, be_add_threads, be_add_cases, be_add_setup, be_add_launches,
    be_add_hardware, be_add_problems, be_add_ceilings, be_add_methods, be_add_environment;

#endif
