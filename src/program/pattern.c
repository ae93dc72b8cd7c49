/* The only user of PCRE2. */
#include "program/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

static be_status refuse(const char *pattern, int error) {
    PCRE2_UCHAR message[256];
    pcre2_get_error_message(error, message, sizeof message);
    return be_fail(BE_INVALID, "the pattern '%s': %s", pattern, (const char *)message);
}

static pcre2_code *compile(const char *pattern, uint32_t *groups) {
    int error = 0;
    PCRE2_SIZE place = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_MULTILINE,
                                     &error, &place, NULL);
    if (code == NULL) {
        refuse(pattern, error);
    } else {
        pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, groups);
    }
    return code;
}

be_status be_count_groups(const char *pattern, size_t *groups) {
    uint32_t count = 0;
    pcre2_code *code = compile(pattern, &count);
    const be_status status = code != NULL ? BE_OK : BE_INVALID;
    pcre2_code_free(code);
    *groups = count;
    return status;
}

be_status be_find_matches(be_arena *arena, const char *pattern, be_bytes text, size_t most,
                          be_words *found) {
    pcre2_code *code = compile(pattern, &(uint32_t){0});
    if (code == NULL) {
        return BE_INVALID;
    }
    pcre2_match_data *match = be_allocated(pcre2_match_data_create_from_pattern(code, NULL));
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(match);
    BE_LIST(const char *) pieces = {0};
    int result = 1;
    for (size_t at = 0, count = 0; result > 0 && at <= text.size && count < most; count++) {
        result = pcre2_match(code, (PCRE2_SPTR)text.bytes, text.size, at, 0, match, NULL);
        for (size_t i = result > 1; result > 0 && i < (size_t)result; i++) {
            if (ends[2 * i] != PCRE2_UNSET && ends[2 * i] <= ends[2 * i + 1]) {
                BE_PUSH(pieces, be_arena_copy(arena, text.bytes + ends[2 * i],
                                              ends[2 * i + 1] - ends[2 * i]));
            }
        }
        at = result > 0 ? ends[1] + (ends[1] <= ends[0]) : at;
    }
    *found = be_extended(arena, (be_words){pieces.items, pieces.count}, (be_words){0});
    free(pieces.items);
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    return result > 0 || result == PCRE2_ERROR_NOMATCH ? BE_OK : refuse(pattern, result);
}
