/* The reports for people: a whole one, one of its sections, or a summary of several files. */
#ifndef BE_REPORT_REPORT_H
#define BE_REPORT_REPORT_H

#include "report/document.h"
#include "report/files.h"

/* The sections in order. report.c says what the rest of a row means. */
#define BE_SECTIONS(ROW)                                                                           \
    ROW(overview, "Overview", be_add_overview, ALL_FILES, ITS_OWN, ANYWHERE,                       \
        "a GPU and a CPU variant, or `serial` and another, at one size")                           \
    ROW(portability, "Performance portability", be_add_portability, ALL_FILES, ITS_OWN, ANYWHERE,  \
        "two variants, and results from two machines")                                             \
    ROW(models, "Shares of the fastest", be_add_models, ALL_FILES, ITS_OWN, LONG_FORM,             \
        "two variants of one workload")                                                            \
    ROW(findings, "Findings", be_add_findings, EACH_FILE, WITH_THEM, ANYWHERE, "a case")           \
    ROW(claims, "Claims", be_add_claims, ALL_FILES, IF_ALONE, ANYWHERE, "a sweep with `claims`")   \
    ROW(breakeven, "Break-even", be_add_breakeven, EACH_SCOPE, IF_ALONE, ANYWHERE,                 \
        "times of a GPU variant and of a CPU variant at the same sizes")                           \
    ROW(figures, "Figures", be_add_figures, ALL_FILES, IF_ALONE, LONG_FORM, "--format html")       \
    ROW(speedup, "Speedup", be_add_speedup_grids, EACH_SCOPE, WITH_THEM, LONG_FORM,                \
        "a baseline and another variant at one size")                                              \
    ROW(throughput, "Throughput", be_add_throughput_grid, EACH_SCOPE, QUIET, LONG_FORM,            \
        "a case with a time, and a count of its work")                                             \
    ROW(payoff, "Calls that pay for a transfer", be_add_payoff_grids, EACH_SCOPE, IF_ALONE,        \
        LONG_FORM, "a GPU case with transfers, and a CPU case of that size")                       \
    ROW(best, "Best parameters", be_add_best, EACH_SCOPE, QUIET, ANYWHERE,                         \
        "a variant with a swept parameter")                                                        \
    ROW(threads, "Thread scaling", be_add_threads, EACH_SCOPE, QUIET, LONG_FORM,                   \
        "two thread counts at one size")                                                           \
    ROW(cases, "Cases", be_add_cases, EACH_SCOPE, WITH_THEM, ANYWHERE, "a case with a time")       \
    ROW(setup, "Set-up", be_add_setup, EACH_SCOPE, QUIET, ANYWHERE, "a variant with a set-up")     \
    ROW(launches, "Where a call spends its time", be_add_launches, EACH_SCOPE, QUIET, ANYWHERE,    \
        "a traced GPU case")                                                                       \
    ROW(hardware, "Energy and kernel resources", be_add_hardware, EACH_SCOPE, QUIET, ANYWHERE,     \
        "a GPU case with a time")                                                                  \
    ROW(problems, "Cases without a time", be_add_problems, EACH_FILE, QUIET, ANYWHERE,             \
        "a case that failed or was skipped")                                                       \
    ROW(ceilings, "Ceilings", be_add_ceilings, EACH_FILE, NO_MARKS, ANYWHERE,                      \
        "a sweep with `ceilings: true`")                                                           \
    ROW(methods, "Methods", be_add_methods, EACH_FILE, NO_MARKS, LONG_FORM, "a case with a time")  \
    ROW(environment, "Environment", be_add_environment, EACH_FILE, QUIET, ANYWHERE,                \
        "a description of the machine")                                                            \
    ROW(headline, "Main finding", be_add_headline, ALL_FILES, ITS_OWN, ON_REQUEST,                 \
        "an overview of one machine")

/* As a choice for the command line, which starts after the first bar. */
#define BE_SECTION_CHOICE(name, ...) "|" #name
#define BE_SECTION_NAMES (&BE_SECTIONS(BE_SECTION_CHOICE)[1])

#define BE_SECTION_ID(name, ...) BE_SECTION_##name,
enum { BE_ALL_SECTIONS = -1, BE_SECTIONS(BE_SECTION_ID) BE_OVERVIEW_SECTION = BE_SECTION_overview };

/* `section` is a position in BE_SECTION_NAMES, which gives a fragment, or BE_ALL_SECTIONS. */
void be_build_report(be_document *document, const be_files *files, const be_format *format,
                     int section);

/* What the results must hold for it to show anything. */
const char *be_section_needs(int section);

void be_build_summary(be_document *document, const be_files *files);

#endif
