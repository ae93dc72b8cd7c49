/* Applies the sweep's patterns to a run's output. */
#include "program/output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "program/agree.h"
#include "program/pattern.h"

static const be_ending FINE = {BE_CASE_OK, ""};

static be_status find_some(be_arena *arena, const char *key, const char *pattern, be_bytes output,
                           size_t most, be_words *found) {
    BE_TRY(be_find_matches(arena, pattern, output, most, found));
    return found->count > 0 ? BE_OK : be_fail(BE_WRONG, "nothing matches `%s`, '%s'", key, pattern);
}

static be_status read_answer(be_arena *arena, const be_verification *verify, be_bytes output,
                             be_words *values) {
    be_words found = {0};
    for (size_t i = 0; i < verify->reject.count; i++) {
        BE_TRY(be_find_matches(arena, verify->reject.items[i], output, 1, &found));
        if (found.count > 0) {
            return be_fail(BE_WRONG, "its output matches `reject`, '%s'", verify->reject.items[i]);
        }
    }
    for (size_t i = 0; i < verify->expect.count; i++) {
        BE_TRY(find_some(arena, "expect", verify->expect.items[i], output, 1, &found));
    }
    for (size_t i = 0; i < verify->values.count; i++) {
        BE_TRY(find_some(arena, "values", verify->values.items[i], output, SIZE_MAX, &found));
        *values = be_extended(arena, *values, found);
    }
    return BE_OK;
}

be_ending be_read_answer(be_arena *arena, const be_verification *verify, be_bytes output,
                         be_bytes *values) {
    be_words words = {0};
    const be_status status = read_answer(arena, verify, output, &words);
    if (status != BE_OK) {
        return be_failure_with_output(arena, status == BE_WRONG ? BE_CASE_WRONG : BE_CASE_ERROR,
                                      be_last_error(), output);
    }
    size_t size = 0;
    for (size_t i = 0; i < words.count; i++) {
        size += strlen(words.items[i]) + 1;
    }
    *values = (be_bytes){be_arena_allocate(arena, size + 1, 1), size};
    char *end = values->bytes;
    for (size_t i = 0; i < words.count; i++) {
        end = stpcpy(stpcpy(end, words.items[i]), " ");
    }
    return FINE;
}

static be_status files_agree(const be_verification *verify, const char *path,
                             const char *expected_path, double *error) {
    be_bytes got = {0};
    be_bytes expected = {0};
    be_status status = be_file_map(path, SIZE_MAX - 1, &got);
    status = status == BE_OK ? be_file_map(expected_path, SIZE_MAX - 1, &expected) : status;
    if (status == BE_OK) {
        status =
            (verify->is_binary ? be_arrays_agree : be_texts_agree)(verify, got, expected, error);
    }
    be_file_unmap(got);
    be_file_unmap(expected);
    return status;
}

be_ending be_judge_answer(be_arena *arena, const be_verification *verify, be_answer got,
                          be_answer expected, double *error) {
    const char *key = NULL;
    if (verify->values.count > 0 &&
        be_texts_agree(verify, got.values, expected.values, error) != BE_OK) {
        key = "values";
    } else if (got.file != NULL && files_agree(verify, got.file, expected.file, error) != BE_OK) {
        key = "file";
    }
    return key == NULL ? FINE
                       : (be_ending){BE_CASE_WRONG,
                                     be_arena_format(arena, "in `%s`, %s", key, be_last_error())};
}

/* Adds one number, in the timer's unit. */
static be_status add_reading(const char *text, be_timer_reading *sum) {
    text += strspn(text, " \t");
    char *end = NULL;
    const double value = strtod(text, &end);
    const size_t length = strspn(text, "0123456789.eE+-");
    if (length == 0 || end != text + length || end[strspn(end, " \t\r")] != '\0' ||
        !isfinite(value) || value < 0) {
        return be_fail(BE_WRONG, "its timer reads '%.40s', which is no time", text);
    }
    const char *point = strchr(text, '.');
    const char *exponent = strpbrk(text, "eE");
    const double decimals = point != NULL ? (double)strspn(point + 1, "0123456789") : 0;
    sum->seconds += value;
    sum->step_s += pow(10, (exponent != NULL ? strtod(exponent + 1, NULL) : 0) - decimals);
    return BE_OK;
}

static be_status read_timer(be_arena *arena, const be_own_timer *timer, be_bytes output,
                            be_timer_reading *sum) {
    be_words found = {0};
    BE_TRY(find_some(arena, "time", timer->match, output, SIZE_MAX, &found));
    if (found.count > 1 && timer->pick == BE_PICK_ONLY) {
        return be_fail(BE_WRONG, "`time` matches %zu times; add `pick: first`, `last` or `sum`",
                       found.count);
    }
    const size_t end = timer->pick == BE_PICK_FIRST ? 1 : found.count;
    for (size_t i = timer->pick == BE_PICK_LAST ? end - 1 : 0; i < end; i++) {
        BE_TRY(add_reading(found.items[i], sum));
    }
    return sum->seconds > 0 && isfinite(sum->seconds)
               ? BE_OK
               : be_fail(BE_WRONG, "its timer reads %g; it needs more work or more digits",
                         sum->seconds);
}

be_ending be_read_timer(be_arena *arena, const be_own_timer *timer, be_bytes output,
                        be_timer_reading *reading) {
    be_timer_reading sum = {0};
    if (read_timer(arena, timer, output, &sum) != BE_OK) {
        return be_failure_with_output(arena, BE_CASE_ERROR, be_last_error(), output);
    }
    *reading = (be_timer_reading){sum.seconds * timer->unit_s, sum.step_s * timer->unit_s};
    return FINE;
}
