/* Turns users' text and scopes into parts of file names. */
#include "report/figures/names.h"

#include <ctype.h>
#include <string.h>

#include "report/files.h"
#include "report/words.h"
#include "support/hash.h"

enum { LONGEST_SLUG = 40 };

const char *be_slug(be_arena *arena, const char *text) {
    char *slug = be_arena_allocate(arena, LONGEST_SLUG + 2, 1);
    size_t length = 0;
    bool gap = false;
    for (; *text != '\0' && length < LONGEST_SLUG; text++) {
        const bool kept = isalnum((unsigned char)*text) || *text == '_';
        if (kept && gap && length > 0) {
            slug[length++] = '-';
        }
        if (kept) {
            slug[length++] = *text;
        }
        gap = !kept;
    }
    return slug;
}

/* The end of a long path says more than its start. */
static const char *slug_of_end(be_arena *arena, const char *path) {
    const size_t length = strlen(path);
    return be_slug(arena, path + (length > LONGEST_SLUG ? length - LONGEST_SLUG : 0));
}

/* With a hash if other data has the same slug but for case, which some systems overlook. Unlike a
 * running number, that is the same for every figure of the data, and in every run. */
static const char *data_slug(be_arena *arena, const char *data, const be_analysis *analyses,
                             size_t count) {
    const char *slug = slug_of_end(arena, data);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < analyses[i].scope_count; j++) {
            const char *other = analyses[i].scopes[j].record->data;
            if (strcmp(other, data) != 0 && strcasecmp(slug_of_end(arena, other), slug) == 0) {
                return be_join(arena, slug, "-",
                               be_arena_format(arena, "%08x", (unsigned)be_hash_text(0, data)));
            }
        }
    }
    return slug;
}

const char *be_scope_suffix(be_arena *arena, const be_case_scope *scope,
                            const be_analysis *analyses, size_t count) {
    const be_record *record = scope->record;
    const be_contrast contrast = be_contrast_of(record, analyses, count);
    const char *const parts[] = {
        contrast.workload ? be_slug(arena, record->workload) : "",
        contrast.type ? be_slug(arena, record->type) : "",
        contrast.data ? data_slug(arena, record->data, analyses, count) : "",
        contrast.cache && strcmp(record->cache, "warm") != 0 ? be_slug(arena, record->cache) : "",
    };
    const char *suffix = "";
    for (size_t i = 0; i < BE_COUNT(parts); i++) {
        suffix = be_join(arena, suffix, "-", parts[i]);
    }
    return suffix;
}
