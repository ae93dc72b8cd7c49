/* What a reader must know before trusting a file's numbers. */
#ifndef BE_REPORT_WARNINGS_H
#define BE_REPORT_WARNINGS_H

#include "report/document.h"
#include "report/files.h"
#include "report/words.h"

/* Each appends to `sentences`. The file is partial, or one shard: */
void be_warn_of_coverage(be_arena *arena, const be_results *results, be_sentences *sentences);
/* The run's own warnings, such as a handicapped CPU: */
void be_warn_of_environment(const be_analysis *analysis, be_sentences *sentences);
/* The baseline has no time at some sizes, or is spared its transfers: */
void be_warn_of_baseline(be_arena *arena, const be_analysis *analysis, be_sentences *sentences);
/* Some times include copies, in these words: */
void be_warn_of_own_copies(const be_analysis *analysis, be_sentences *sentences);
extern const char be_own_copies_note[];

/* All four, and those on marked cases. The caller frees `items`. */
be_sentences be_all_warnings(be_arena *arena, const be_analysis *analysis);

/* Moves them into a document, each after `label` unless that is "". */
void be_add_warnings(be_document *document, const char *label, be_sentences *sentences);

/* What a table across files must carry: on coverage, the environment, marked and failed cases. A
 * sentence that is true of several files stands once, after their names. `shows_own_copies` says
 * that the table may give a time with a variant's own copies where others have the kernel alone. */
be_sentences be_warnings_of_files(be_arena *arena, const be_files *files, bool shows_own_copies);
void be_warn_of_files(be_document *document, const be_files *files);

/* A sentence if cases with transfers are compared with a GPU baseline; otherwise "". */
const char *be_say_if_lopsided(const be_analysis *analysis);

/* Why a size has no baseline, such as "openmp is skipped". */
const char *be_say_why_no_baseline(be_arena *arena, const be_analysis *analysis,
                                   const be_group *group);

#endif
