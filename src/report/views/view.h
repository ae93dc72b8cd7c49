/* The sections of a report. Each adds its blocks to the document, or none if it has no news. */
#ifndef BE_REPORT_VIEWS_VIEW_H
#define BE_REPORT_VIEWS_VIEW_H

#include "report/document.h"
#include "report/files.h"
#include "report/marks.h"
#include "report/scopes.h"
#include "report/words.h"
#include "support/text.h"

typedef struct {
    be_document *document;
    be_arena *arena; /* the document's */
    const be_files *files;
    const be_analysis *analysis; /* the one of them that a section is about */
    const be_format *format;
} be_report;

/* For all the files together. */
void be_add_overview(const be_report *report);
void be_add_figures(const be_report *report);

/* For one file. */
void be_add_findings(const be_report *report);
void be_add_problems(const be_report *report);
void be_add_ceilings(const be_report *report);
void be_add_methods(const be_report *report);
void be_add_environment(const be_report *report);

/* For one scope. */
void be_add_breakeven(const be_report *report, const be_case_scope *scope);
void be_add_speedup_grids(const be_report *report, const be_case_scope *scope);
void be_add_throughput_grid(const be_report *report, const be_case_scope *scope);
void be_add_payoff_grids(const be_report *report, const be_case_scope *scope);
void be_add_best(const be_report *report, const be_case_scope *scope);
void be_add_cases(const be_report *report, const be_case_scope *scope);
void be_add_setup(const be_report *report, const be_case_scope *scope);
void be_add_launches(const be_report *report, const be_case_scope *scope);
void be_add_hardware(const be_report *report, const be_case_scope *scope);

#define BE_SAY(report, kind, ...)                                                                  \
    be_add_text((report)->document, kind, be_arena_format((report)->arena, __VA_ARGS__))

#endif
