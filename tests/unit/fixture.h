/* What the tests of reports and figures share: results to fill, and what is made from them. */
#ifndef BE_TESTS_UNIT_FIXTURE_H
#define BE_TESTS_UNIT_FIXTURE_H

#include "synthetic.h"

#include "report/figures/subject.h"
#include "report/report.h"

extern be_results results;
extern be_arena arena;
extern be_analysis analyses[2];
extern be_figures figures;

/* A test that starts with empty results, and after which all of the above is freed. */
#define FRESH(test) cmocka_unit_test_setup_teardown(test, start, finish)
int start(void **state);
int finish(void **state);

enum { WHOLE = BE_ALL_SECTIONS, CSV = -2, SUMMARY = -3, MACROS = -4 };
extern const be_format *const formats[4];

int section(const char *name);
/* `what` is a section or one of the four above. */
const char *report(const be_format *format, int what);
const char *report_of_files(const be_files *files, const be_format *format, int what);
const char *markdown(const char *name);
const char *macros(void);
/* In every format that does not break lines, and in each main section by itself. */
void assert_everything_holds(const char *words);

/* Overlays that many copies of the results, and returns the figures' names. */
const char *draw(size_t copies);
const be_figure *figure(const char *name);
/* Skips the test without gnuplot. */
be_bytes render(const be_figure *drawn, const char *image);

#endif
