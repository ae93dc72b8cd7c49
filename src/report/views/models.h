/* Shares of the fastest in words: what their tables, their figure and their macros share. */
#ifndef BE_REPORT_VIEWS_MODELS_H
#define BE_REPORT_VIEWS_MODELS_H

#include "analysis/models.h"
#include "report/files.h"
#include "report/words.h"

/* Of their figures, and in macros. */
extern const char *const be_models_names[BE_OVERVIEW_KINDS];

/* One word for a share that has no number: "missing", "skipped", "wrong" and so on; or "". */
const char *be_say_gap(const be_share *share);

/* What is timed, and on which machines; then what to beware of. The caller frees `items`. */
const char *be_models_note(be_arena *arena, const be_files *files, const be_models *models);
be_sentences be_models_warnings(be_arena *arena, const be_files *files, const be_models *models,
                                bool for_caption);

#endif
