/* The reports for people: a whole one, one of its sections, or a summary of several files. */
#ifndef BE_REPORT_REPORT_H
#define BE_REPORT_REPORT_H

#include "report/document.h"
#include "report/files.h"

/* The sections in order. report.c says what the rest of a row means. */
#define BE_SECTIONS(ROW)                                                                           \
    ROW(overview, "Overview", be_add_overview, ALL_FILES, ITS_OWN, ANYWHERE)                       \
    ROW(findings, "Findings", be_add_findings, EACH_FILE, WITH_THEM, ANYWHERE)                     \
    ROW(claims, "Claims", be_add_claims, ALL_FILES, IF_ALONE, ANYWHERE)                            \
    ROW(breakeven, "Break-even", be_add_breakeven, EACH_SCOPE, IF_ALONE, ANYWHERE)                 \
    ROW(figures, "Figures", be_add_figures, ALL_FILES, IF_ALONE, LONG_FORM)                        \
    ROW(speedup, "Speedup", be_add_speedup_grids, EACH_SCOPE, WITH_THEM, LONG_FORM)                \
    ROW(throughput, "Throughput", be_add_throughput_grid, EACH_SCOPE, QUIET, LONG_FORM)            \
    ROW(payoff, "Calls that pay for a transfer", be_add_payoff_grids, EACH_SCOPE, IF_ALONE,        \
        LONG_FORM)                                                                                 \
    ROW(best, "Best parameters", be_add_best, EACH_SCOPE, QUIET, ANYWHERE)                         \
    ROW(cases, "Cases", be_add_cases, EACH_SCOPE, WITH_THEM, ANYWHERE)                             \
    ROW(setup, "Set-up", be_add_setup, EACH_SCOPE, QUIET, ANYWHERE)                                \
    ROW(launches, "Where a call spends its time", be_add_launches, EACH_SCOPE, QUIET, ANYWHERE)    \
    ROW(hardware, "Energy and kernel resources", be_add_hardware, EACH_SCOPE, QUIET, ANYWHERE)     \
    ROW(problems, "Cases without a time", be_add_problems, EACH_FILE, QUIET, ANYWHERE)             \
    ROW(ceilings, "Ceilings", be_add_ceilings, EACH_FILE, NO_MARKS, ANYWHERE)                      \
    ROW(methods, "Methods", be_add_methods, EACH_FILE, NO_MARKS, LONG_FORM)                        \
    ROW(environment, "Environment", be_add_environment, EACH_FILE, QUIET, ANYWHERE)

/* As a choice for the command line, which starts after the first bar. */
#define BE_SECTION_CHOICE(name, ...) "|" #name
#define BE_SECTION_NAMES (&BE_SECTIONS(BE_SECTION_CHOICE)[1])

enum { BE_ALL_SECTIONS = -1, BE_OVERVIEW_SECTION };

/* `section` is a position in BE_SECTION_NAMES, which gives a fragment, or BE_ALL_SECTIONS. */
void be_build_report(be_document *document, const be_files *files, const be_format *format,
                     int section);

void be_build_summary(be_document *document, const be_files *files);

#endif
