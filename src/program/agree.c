/* Compares number by number, each against its own size, so that a large one cannot hide the rest.
 */
#include "program/agree.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 400, LONGEST_SHOWN = 40 };

/* A long double holds every 64-bit checksum. */
static be_status numbers_agree(const be_verification *verify, long double got, long double expected,
                               size_t index, double *error) {
    if (!isfinite(got)) {
        return be_fail(BE_WRONG, "item %zu is %Lg", index + 1, got);
    }
    const long double difference = fabsl(got - expected);
    if (!(difference <= verify->tolerance * fabsl(expected) + verify->absolute)) {
        return be_fail(BE_WRONG,
                       "item %zu is %.15Lg where the reference has %.15Lg, a difference of %.2Lg "
                       "(%.2Lg of it, and the tolerance is %g)",
                       index + 1, got, expected, difference, difference / fabsl(expected),
                       verify->tolerance);
    }
    *error = fmax(*error, expected != 0 ? (double)(difference / fabsl(expected)) : 0);
    return BE_OK;
}

static bool separates(char c) {
    return isspace((unsigned char)c) || (c != '\0' && strchr(",;:=()[]{}\"", c) != NULL);
}

/* Takes it off the text. It is empty at the end. */
static be_bytes next_word(be_bytes *text) {
    size_t start = 0;
    while (start < text->size && separates(text->bytes[start])) {
        start++;
    }
    size_t end = start;
    while (end < text->size && !separates(text->bytes[end])) {
        end++;
    }
    const be_bytes word = {text->bytes + start, end - start};
    *text = (be_bytes){text->bytes + end, text->size - end};
    return word;
}

/* 0x1F is a checksum or an address, to which no tolerance applies. */
static bool read_number(be_bytes word, long double *number) {
    char text[LONGEST_NUMBER + 1];
    if (word.size > LONGEST_NUMBER) {
        return false;
    }
    memcpy(text, word.bytes, word.size);
    text[word.size] = '\0';
    char *end = NULL;
    *number = strtold(text, &end);
    return end == text + word.size && strpbrk(text, "xX") == NULL;
}

static int shown(be_bytes word) {
    return word.size < LONGEST_SHOWN ? (int)word.size : LONGEST_SHOWN;
}

be_status be_texts_agree(const be_verification *verify, be_bytes got, be_bytes expected,
                         double *error) {
    for (size_t index = 0;; index++) {
        const be_bytes ours = next_word(&got);
        const be_bytes theirs = next_word(&expected);
        if (ours.size == 0 && (index == 0 || theirs.size > 0)) {
            return be_fail(BE_WRONG, "item %zu is missing", index + 1);
        }
        if (theirs.size == 0) {
            return ours.size == 0
                       ? BE_OK
                       : be_fail(BE_WRONG, "there are more items than the reference's %zu", index);
        }
        long double number = 0;
        long double expected_number = 0;
        if (read_number(ours, &number) && read_number(theirs, &expected_number)) {
            BE_TRY(numbers_agree(verify, number, expected_number, index, error));
        } else if (ours.size != theirs.size || memcmp(ours.bytes, theirs.bytes, ours.size) != 0) {
            return be_fail(BE_WRONG, "item %zu is '%.*s' where the reference has '%.*s'", index + 1,
                           shown(ours), ours.bytes, shown(theirs), theirs.bytes);
        }
    }
}

be_status be_arrays_agree(const be_verification *verify, be_bytes got, be_bytes expected,
                          double *error) {
    const be_type_info *type = &be_types[verify->type];
    if (got.size != expected.size) {
        return be_fail(BE_WRONG, "it has %zu bytes where the reference's has %zu", got.size,
                       expected.size);
    }
    if (got.size == 0 || got.size % type->bytes != 0) {
        return be_fail(BE_WRONG, "its %zu bytes are no array of %s", got.size, type->name);
    }
    for (size_t at = 0; at < got.size; at += type->bytes) {
        BE_TRY(numbers_agree(verify, type->read(got.bytes + at), type->read(expected.bytes + at),
                             at / type->bytes, error));
    }
    return BE_OK;
}
