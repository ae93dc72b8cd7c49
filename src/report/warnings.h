/* The analysis's warnings, in words. The caller frees the `items` of each list. */
#ifndef BE_REPORT_WARNINGS_H
#define BE_REPORT_WARNINGS_H

#include "analysis/warnings.h"
#include "report/document.h"
#include "report/files.h"
#include "report/words.h"

be_sentences be_say_warnings(be_arena *arena, const be_analysis *analysis, be_focus focus);

/* What is the case, without reasons and advice. */
const char *be_say_warning_briefly(be_arena *arena, const be_analysis *analysis,
                                   const be_warning *warning);

/* Only those on how the cases were measured, for a text that has told the rest already. */
be_sentences be_say_warnings_of_cases(be_arena *arena, const be_analysis *analysis);

/* A sentence that is true of several files stands once, after their names. */
be_sentences be_warnings_of_files(be_arena *arena, const be_files *files, be_focus focus);
void be_warn_of_files(be_document *document, const be_files *files);

/* Moves them into a document, each after `label` unless that is "". */
void be_add_warnings(be_document *document, const char *label, be_sentences sentences);

/* Why a size has no baseline, such as "openmp is skipped". */
const char *be_say_why_no_baseline(be_arena *arena, const be_group *group);

#endif
