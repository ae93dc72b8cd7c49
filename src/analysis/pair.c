/* Looks two GPU variants up, and says why not if they cannot be set side by side. */
#include "analysis/pair.h"

#include <string.h>

#include "analysis/pick.h"
#include "breakeven_workload.h"

static const char *with_params(be_arena *arena, const be_record *record) {
    return be_arena_format(arena, "%s %s", record->variant, record->params);
}

static bool is_named(const be_record *record, const char *name) {
    const char *rest = name + strnlen(name, strlen(record->variant));
    return be_starts_with(name, record->variant) &&
           (rest[0] == '\0' || (rest[0] == ' ' && strcmp(rest + 1, record->params) == 0));
}

static be_status check_name(be_arena *arena, const be_analysis *analysis, const char *name) {
    be_words known = {be_arena_allocate(arena, analysis->count, sizeof(char *)), 0};
    for (size_t i = 0; i < analysis->count; i++) {
        const be_record *record = analysis->entries[i].record;
        if (is_named(record, name)) {
            return be_on_gpu(record) ? BE_OK
                                     : be_fail(BE_INVALID,
                                               "%s runs on the CPU, and only GPU variants can be "
                                               "explained; `report` gives its speedups",
                                               name);
        }
        const char *other =
            strchr(name, '=') != NULL ? with_params(arena, record) : record->variant;
        if (be_on_gpu(record) && be_find_name(other, known.items, known.count) == known.count) {
            known.items[known.count++] = other;
        }
    }
    return be_fail(BE_INVALID, "there is no variant '%s'; %s", name,
                   known.count > 0 ? be_suggest(arena, name, known.items, known.count)
                                   : "the file has none for the GPU");
}

static bool allows(const char *wanted, const char *value) {
    return wanted == NULL || be_same_name(wanted, value);
}

/* The fastest; or one that says why there is no time; or NULL. */
static const be_measured *case_in(const be_group *group, const be_pair_choice *choice,
                                  size_t side) {
    const be_measured *found = NULL;
    for (size_t i = 0; i < group->count; i++) {
        const be_measured *entry = group->entries[i];
        const be_record *record = entry->record;
        if (is_named(record, choice->names[side]) && allows(choice->type, record->type) &&
            allows(choice->data, record->data) && allows(choice->cache, record->cache) &&
            allows(choice->transfers, record->transfers) &&
            (choice->size == NULL || be_is_size(record, choice->size))) {
            found = be_stand_in(found, entry, BE_KERNEL_ALONE);
        }
    }
    return found;
}

static be_status say_none(be_arena *arena, const be_analysis *analysis,
                          const be_pair_choice *choice) {
    const be_pair_choice any = {.names = {choice->names[0], choice->names[1]}};
    be_words sizes = {0};
    for (size_t i = 0; i < analysis->count; i++) {
        const be_group *group = analysis->entries[i].group;
        if (be_find_name(group->record->size, sizes.items, sizes.count) == sizes.count &&
            case_in(group, &any, 0) != NULL && case_in(group, &any, 1) != NULL) {
            BE_ADD_WORDS(arena, sizes, group->record->size);
        }
    }
    return sizes.count == 0
               ? be_fail(BE_INVALID, "%s and %s have no size in common", any.names[0], any.names[1])
               : be_fail(BE_INVALID,
                         "%s and %s have no cases that fit those options; their sizes are %s",
                         any.names[0], any.names[1], be_join_words(arena, sizes, ", "));
}

/* Another process's turns on the card would pass for the variant's own waiting. */
static be_status check_unshared(const be_measured *const pair[2]) {
    const be_record *record = pair[pair[0]->record->shared_card ? 0 : 1]->record;
    return record->shared_card
               ? be_fail(BE_UNSUPPORTED,
                         "another process used the card while %s ran at %s, so no cause can be "
                         "told; measure again when the card is free",
                         record->variant, record->size)
               : BE_OK;
}

be_status be_find_pair(be_arena *arena, const be_analysis *analysis, const be_pair_choice *choice,
                       const be_measured *pair[2]) {
    BE_TRY(check_name(arena, analysis, choice->names[0]));
    BE_TRY(check_name(arena, analysis, choice->names[1]));
    const be_measured *untimed = NULL;
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const be_case_scope *scope = &analysis->scopes[i];
        for (size_t j = scope->group_count; j-- > 0;) {
            pair[0] = case_in(&scope->groups[j], choice, 0);
            pair[1] = case_in(&scope->groups[j], choice, 1);
            if (pair[0] == NULL || pair[1] == NULL) {
                continue;
            }
            const be_measured *weaker = be_has_value(pair[0]->time) ? pair[1] : pair[0];
            if (be_has_value(weaker->time)) {
                return check_unshared(pair);
            }
            untimed = untimed != NULL ? untimed : weaker;
        }
    }
    return untimed == NULL
               ? say_none(arena, analysis, choice)
               : be_fail(BE_UNSUPPORTED, "%s has no time at %s to explain; its status is %s: %s",
                         untimed->record->variant, untimed->record->size, be_outcome_name(untimed),
                         be_why_untimed(untimed));
}
