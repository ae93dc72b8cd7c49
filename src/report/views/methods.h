/* The parts of the methods paragraph. Every sentence must be true of every case in the file, so one
 * that holds for only some variants names them. */
#ifndef BE_REPORT_VIEWS_METHODS_H
#define BE_REPORT_VIEWS_METHODS_H

#include "report/views/view.h"

/* `before`, the fact and `after`; or "" if the file lacks it. */
const char *be_phrase(const be_report *report, const char *before, const char *key,
                      const char *after);

/* `before`, the variants whose timed cases pass ("a, b and some cases of c"), and `after`; or "".
 */
const char *be_say_variants(const be_report *report, const char *before, be_case_test *test,
                            const char *after);

/* The machine, the compilers and the settings: sentences that each end with a space. */
const char *be_say_system(const be_report *report);
/* The clocks: sentences that each start with a space. */
const char *be_say_timing(const be_report *report);

/* Whether its variant has a set-up, which its times leave out. */
bool be_was_set_up(const be_measured *entry);

/* programs.c. The first is false if no case has a time. */
bool be_list_programs(const be_report *report);
void be_add_program_traces(const be_report *report);
const char *be_say_programs(const be_report *report);

#endif
