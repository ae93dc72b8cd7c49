/* Tells results files and scopes apart. */
#include "report/files.h"

#include <string.h>

#include "report/words.h"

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

be_contrast be_contrast_of(const be_record *record, const be_analysis *analyses, size_t count) {
    be_contrast contrast = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < analyses[i].scope_count; j++) {
            const be_record *other = analyses[i].scopes[j].record;
            const bool same_workload = strcmp(other->workload, record->workload) == 0;
            contrast.workload |= !same_workload;
            contrast.type |= same_workload && strcmp(other->type, record->type) != 0;
            contrast.data |= same_workload && strcmp(other->data, record->data) != 0;
            contrast.cache |= strcmp(other->cache, record->cache) != 0;
        }
    }
    return contrast;
}

const char *be_say_input(be_arena *arena, const be_record *record, be_contrast contrast) {
    const bool understood = !contrast.type && !contrast.data && strcmp(record->type, "float") == 0;
    return be_join(arena, understood ? "" : record->type, ", ", record->data);
}

const char *be_say_varying_input(be_arena *arena, const be_record *record, be_contrast contrast) {
    return contrast.type || contrast.data ? be_say_input(arena, record, contrast) : "";
}

const char *be_say_scope(be_arena *arena, const be_analysis *analysis, const be_case_scope *scope) {
    const be_record *record = scope->record;
    return BE_JOIN(arena, ", ", record->workload,
                   be_say_input(arena, record, be_contrast_of(record, analysis, 1)),
                   be_enclose(arena, "", record->cache, " cache"));
}
