#include "compile/copies.h"

#include <regex.h>
#include <stdlib.h>

#include "support/file.h"

#define PATH_OF_COPY                                                                               \
    "/[^ ]*/" BE_COPIES_SCRATCH "[[:alnum:]]{6}/" BE_COPIES_PART "([0-9]+)/"                       \
    "(" BE_COPIES_INNER "/" BE_COPIES_COPY "\\.[[:alnum:]]+|(" BE_COPIES_LINK ")/)"
enum { WHOLE, PART_NUMBER, WITHIN_PART, LINK, GROUPS };

char *be_copies_stem(be_arena *arena) {
    const char *temporary = getenv("TMPDIR") != NULL ? getenv("TMPDIR") : "/tmp";
    return be_arena_format(arena, "%s/" BE_COPIES_SCRATCH, be_path_absolute(arena, temporary));
}

char *be_with_own_names(be_arena *arena, be_words files, const char *printed) {
    /* Cached code may be from any scratch folder, and the pattern takes its path to have no spaces.
     * Today's may have some, as it is known. */
    printed = be_replaced(arena, printed, be_copies_stem(arena), "/tmp/" BE_COPIES_SCRATCH);
    regex_t pattern;
    if (regcomp(&pattern, PATH_OF_COPY, REG_EXTENDED) != 0) {
        return be_arena_text(arena, printed);
    }
    const char *named = "";
    regmatch_t found[GROUPS];
    while (regexec(&pattern, printed, GROUPS, found, 0) == 0) {
        const size_t part = strtoul(printed + found[PART_NUMBER].rm_so, NULL, 10);
        if (part >= files.count) {
            break;
        }
        const char *file = files.items[part];
        const bool is_header = found[LINK].rm_so >= 0;
        named = be_arena_format(arena, "%s%.*s%s", named, (int)found[WHOLE].rm_so, printed,
                                is_header ? be_path_join(arena, be_path_folder(arena, file), "")
                                          : file);
        printed += found[WHOLE].rm_eo;
    }
    regfree(&pattern);
    return be_arena_format(arena, "%s%s", named, printed);
}
