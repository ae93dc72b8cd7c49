/* Analysed results files, as reports and figures take them; and names for them and their scopes,
 * which say as much as it takes to tell one from the others. */
#ifndef BE_REPORT_FILES_H
#define BE_REPORT_FILES_H

#include "analysis/platforms.h"

typedef struct {
    const be_analysis *analyses;
    const char **labels; /* the files' names, with their folders where they would be alike */
    size_t count;
    const char *plain; /* the variant to compare with, besides the fastest CPU code */
} be_files;

/* Its sweep's name, unless it has none or another file has the same; and then its label. */
const char *be_name_of_file(const be_files *files, size_t index);

typedef struct {
    const be_analysis *analysis;
    const char *name;
    const char *machine; /* "" if all the files have the same */
} be_named_file;

/* For a reader: each file's name, as far as it tells the files of one machine apart. */
const be_named_file *be_name_files(be_arena *arena, const be_files *files);

#define BE_NO_FILES ((be_named_file){NULL, "", ""})

/* "matmul on H100". */
const char *be_say_file(be_arena *arena, be_named_file file);

/* Adds a file to a list, which starts as BE_NO_FILES and reads as one file does. Neighbours from
 * one machine share its name: "fft, scan on H100; fft on H200". */
void be_list_file(be_arena *arena, be_named_file *list, be_named_file file);

/* For legends: what tells each of some files from the rest of them. That is its machine, its label,
 * or both. */
const char **be_tell_files_apart(be_arena *arena, const be_files *files, const size_t *which,
                                 size_t count);

bool be_has_several_machines(const be_files *files);
bool be_has_several_workloads(const be_files *files);

/* In what other scopes differ from one. Types and data count only within its workload. */
typedef struct {
    bool workload, type, data, cache;
} be_contrast;

/* Of the scope that `record` belongs to, against the scopes of `count` files. */
be_contrast be_contrast_of(const be_record *record, const be_analysis *analyses, size_t count);

/* The type and data: "double, banded". Plain float goes without saying unless they vary. */
const char *be_say_input(be_arena *arena, const be_record *record, be_contrast contrast);
/* The same if they vary, and otherwise "": for headings and titles. */
const char *be_say_varying_input(be_arena *arena, const be_record *record, be_contrast contrast);

/* Its type, data and cache where those do not go without saying, for a row among workloads. */
const char *be_say_study_input(be_arena *arena, const be_files *files, const be_record *record);

/* "spmv, double, banded, warm cache". */
const char *be_say_scope(be_arena *arena, const be_analysis *analysis, const be_case_scope *scope);

#endif
