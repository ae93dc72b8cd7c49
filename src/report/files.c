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

/* Those of each file. */
static const char **name_machines(be_arena *arena, const be_files *files) {
    const be_platforms platforms = be_platforms_of(arena, files->analyses, files->count);
    const char **all = be_arena_allocate(arena, files->count, sizeof *all);
    for (size_t i = 0; i < files->count; i++) {
        const be_machines parts = files->analyses[i].machines;
        be_sentences names = {0};
        for (size_t j = 0; j < parts.count; j++) {
            be_add_once(&names, be_platform_of(&platforms, &parts.items[j])->name);
        }
        all[i] = be_say_list(arena, &names);
    }
    return all;
}

const be_named_file *be_name_files(be_arena *arena, const be_files *files) {
    const char **machines = name_machines(arena, files);
    be_named_file *named = be_arena_allocate(arena, files->count, sizeof *named);
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->analyses[i].results->name;
        bool unique = name[0] != '\0';
        bool machines_differ = false;
        for (size_t j = 0; j < files->count; j++) {
            const bool alike = strcmp(machines[i], machines[j]) == 0;
            unique &= i == j || !alike || strcmp(files->analyses[j].results->name, name) != 0;
            machines_differ |= !alike;
        }
        named[i] = (be_named_file){&files->analyses[i], unique ? name : files->labels[i],
                                   machines_differ ? machines[i] : ""};
    }
    return named;
}

const char *be_say_file(be_arena *arena, be_named_file file) {
    return be_join(arena, file.name, " on ", file.machine);
}

void be_list_file(be_arena *arena, be_named_file *list, be_named_file file) {
    list->name = strcmp(list->machine, file.machine) == 0
                     ? be_join(arena, list->name, ", ", file.name)
                     : be_join(arena, be_say_file(arena, *list), "; ", file.name);
    list->machine = file.machine;
}

/* The length of the folders that those files' labels all start with. */
static size_t shared_folders(const be_files *files, const size_t *which, size_t count) {
    const char *first = files->labels[which[0]];
    size_t length = strlen(first);
    for (size_t i = 0; i < count; i++) {
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(first, files->labels[which[i]], length) != 0)) {
            length--;
        }
    }
    return length;
}

const char **be_tell_files_apart(be_arena *arena, const be_files *files, const size_t *which,
                                 size_t count) {
    const char **machines = name_machines(arena, files);
    const char **tags = be_arena_allocate(arena, count, sizeof *tags);
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < count; j++) {
            alike += strcmp(machines[which[i]], machines[which[j]]) == 0;
        }
        const char *label = files->labels[which[i]] + shared_folders(files, which, count);
        tags[i] =
            be_join(arena, alike < count ? machines[which[i]] : "", ", ", alike > 1 ? label : "");
    }
    return tags;
}

bool be_has_several_machines(const be_files *files) {
    be_arena arena = {0};
    const size_t count = be_platforms_of(&arena, files->analyses, files->count).count;
    be_arena_free(&arena);
    return count > 1;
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

const char *be_say_study_input(be_arena *arena, const be_files *files, const be_record *record) {
    const be_contrast contrast = be_contrast_of(record, files->analyses, files->count);
    const char *type = contrast.type || strcmp(record->type, "double") == 0 ? record->type : "";
    return BE_JOIN(arena, ", ", type, contrast.data ? record->data : "",
                   strcmp(record->cache, "cold") == 0 ? "cold" : "");
}

const char *be_say_scope(be_arena *arena, const be_analysis *analysis, const be_case_scope *scope) {
    const be_record *record = scope->record;
    return BE_JOIN(arena, ", ", record->workload,
                   be_say_input(arena, record, be_contrast_of(record, analysis, 1)),
                   be_enclose(arena, "", record->cache, " cache"));
}
