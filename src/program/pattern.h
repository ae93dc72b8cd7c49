/* PCRE2's patterns, in which ^ and $ match at every line. */
#ifndef BE_PROGRAM_PATTERN_H
#define BE_PROGRAM_PATTERN_H

#include "support/file.h"
#include "support/text.h"

/* BE_INVALID if it is no pattern. */
be_status be_count_groups(const char *pattern, size_t *groups);

/* Gives the groups of the first `most` matches, in order, or a match itself if no group took
 * part in it. BE_INVALID if the search had to give up. */
be_status be_find_matches(be_arena *arena, const char *pattern, be_bytes text, size_t most,
                          be_words *found);

#endif
