/* Tells results files apart. */
#include "report/files.h"

#include <string.h>

#include "report/scopes.h"

const char *be_name_of_file(const be_files *files, size_t index) {
    const char *name = files->analyses[index].results->name;
    bool unique = name[0] != '\0';
    for (size_t i = 0; i < files->count; i++) {
        unique &= i == index || strcmp(files->analyses[i].results->name, name) != 0;
    }
    return unique ? name : files->labels[index];
}

bool be_has_several_workloads(const be_files *files) {
    for (size_t i = 0; i < files->count; i++) {
        if (files->analyses[i].count > 0) {
            return be_contrast_of(files->analyses[i].entries->record, files->analyses, files->count)
                .workload;
        }
    }
    return false;
}
