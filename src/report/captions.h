/* The warnings for a figure's caption: without their advice, and each said once for all files. The
 * caller frees the `items` of each list. */
#ifndef BE_REPORT_CAPTIONS_H
#define BE_REPORT_CAPTIONS_H

#include "report/warnings.h"

/* The files' names follow a warning that is not true of all. */
be_sentences be_caption_warnings(be_arena *arena, const be_named_file *files, size_t count,
                                 be_focus focus);
be_sentences be_caption_warnings_of_files(be_arena *arena, const be_files *files, be_focus focus);

#endif
