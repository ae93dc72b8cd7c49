/* Flags the sizes, variants and cases that were not picked. */
#include "analysis/pick.h"

#include <string.h>

#include "breakeven_workload.h"
#include "support/quantity.h"

bool be_is_size(const be_record *record, const char *typed) {
    size_t wanted[BE_MAX_EXTENTS] = {0};
    size_t own[BE_MAX_EXTENTS] = {0};
    size_t count = 0;
    if (be_parse_shape(typed, BE_MAX_EXTENTS, wanted, &count) != BE_OK ||
        be_parse_shape(record->size, BE_MAX_EXTENTS, own, &(size_t){0}) != BE_OK) {
        return strcmp(typed, record->size) == 0;
    }
    return count == 1 && record->square ? wanted[0] == own[0]
                                        : memcmp(wanted, own, sizeof own) == 0;
}

static bool is_variant(const be_record *record, const char *typed) {
    return be_same_name(record->variant, typed);
}

typedef struct {
    const char *option;
    bool (*fits)(const be_record *record, const char *typed);
    be_words words;
} criterion;

static bool admits(const criterion *wanted, const be_record *record) {
    bool found = wanted->words.count == 0;
    for (size_t i = 0; i < wanted->words.count; i++) {
        found |= wanted->fits(record, wanted->words.items[i]);
    }
    return found;
}

static bool occurs(const criterion *wanted, const char *word, const be_analysis *analyses,
                   size_t count) {
    for (const be_analysis *analysis = analyses; analysis < analyses + count; analysis++) {
        for (size_t i = 0; i < analysis->count; i++) {
            if (wanted->fits(analysis->entries[i].record, word)) {
                return true;
            }
        }
    }
    return false;
}

static be_status refuse(be_arena *arena, const criterion *wanted, const char *word,
                        const be_analysis *analyses, size_t count) {
    be_words known = {0};
    for (const be_analysis *analysis = analyses; analysis < analyses + count; analysis++) {
        for (size_t i = 0; i < analysis->count; i++) {
            const be_record *record = analysis->entries[i].record;
            const char *own = wanted->fits == be_is_size ? record->size : record->variant;
            if (be_find_name(own, known.items, known.count) == known.count) {
                BE_ADD_WORDS(arena, known, own);
            }
        }
    }
    return be_fail(BE_INVALID, "--%s: no case has '%s'; %s", wanted->option, word,
                   be_suggest(arena, word, known.items, known.count));
}

/* A program's name may have a comma of its own. */
static be_status read_words(be_arena *arena, criterion *wanted, be_words typed,
                            const be_analysis *analyses, size_t count) {
    for (size_t i = 0; i < typed.count; i++) {
        const be_words words = occurs(wanted, typed.items[i], analyses, count)
                                   ? (be_words){&typed.items[i], 1}
                                   : be_split_at(arena, typed.items[i], ",");
        for (size_t j = 0; j < words.count; j++) {
            if (!occurs(wanted, words.items[j], analyses, count)) {
                return refuse(arena, wanted, words.items[j], analyses, count);
            }
        }
        wanted->words = be_extended(arena, wanted->words, words);
    }
    return BE_OK;
}

/* Returns whether any case is left. */
static bool flag(const be_case_scope *scope, const criterion *sizes, const criterion *variants) {
    for (size_t i = 0; i < scope->group_count; i++) {
        scope->groups[i].left_out = !admits(sizes, scope->groups[i].record);
    }
    for (size_t i = 0; i < scope->series_count; i++) {
        scope->series[i].left_out = !admits(variants, scope->series[i].first->record);
    }
    bool any = false;
    for (size_t i = 0; i < scope->entries.count; i++) {
        be_measured *entry = scope->entries.items[i];
        entry->left_out = entry->group->left_out || !admits(variants, entry->record);
        any |= !entry->left_out;
    }
    return any;
}

be_status be_pick_cases(be_arena *arena, be_analysis *analyses, size_t count, be_words sizes,
                        be_words variants) {
    criterion by_size = {"size", be_is_size, {0}};
    criterion by_variant = {"variant", is_variant, {0}};
    BE_TRY(read_words(arena, &by_size, sizes, analyses, count));
    BE_TRY(read_words(arena, &by_variant, variants, analyses, count));
    bool any = sizes.count + variants.count == 0;
    for (be_analysis *analysis = analyses; analysis < analyses + count; analysis++) {
        analysis->picks_sizes = sizes.count > 0;
        analysis->picks_variants = variants.count > 0;
        for (size_t i = 0; i < analysis->scope_count; i++) {
            any |= flag(&analysis->scopes[i], &by_size, &by_variant);
        }
    }
    return any ? BE_OK : be_fail(BE_INVALID, "none of those variants was run at those sizes");
}

const be_series *be_picked_part(be_arena *arena, const be_series *series) {
    be_series *part = be_arena_allocate(arena, 1, sizeof *part);
    *part = (be_series){series->first, be_arena_allocate(arena, series->count, sizeof(be_point)),
                        .whole = series};
    for (size_t i = 0; !series->left_out && i < series->count; i++) {
        part->points[part->count] = series->points[i];
        part->count += !series->points[i].group->left_out;
    }
    return part;
}
