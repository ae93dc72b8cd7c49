/* The results files named on a command line, read and analysed. */
#ifndef BE_CLI_INPUTS_H
#define BE_CLI_INPUTS_H

#include "analysis/pick.h"
#include "report/files.h"

typedef struct {
    be_arena arena;
    be_results *results;
    be_analysis *analyses; /* those of `files` */
    be_files files;
} be_input_files;

/* `baseline` is NULL for each sweep's own. Free the inputs even after a failure. */
be_status be_input_files_read(be_input_files *inputs, char *const *paths, size_t count,
                              const char *baseline);
void be_input_files_free(be_input_files *inputs);

#define BE_SIZE_OPTION                                                                             \
    { "size", 0, "LIST", "show only these sizes; may be repeated" }
#define BE_VARIANT_OPTION                                                                          \
    { "variant", 0, "LIST", "show only these variants; may be repeated" }

void be_print_warning(FILE *out, const char *sentence);
/* For results that have no room for warnings, or in which nobody would look for them. */
void be_print_warnings(FILE *out, const be_input_files *inputs);
void be_print_overview_warnings(FILE *out, const be_files *files);

#endif
