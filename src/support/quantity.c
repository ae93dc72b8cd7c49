/* Numbers as people type them. */
#include "support/quantity.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "support/memory.h"
#include "support/text.h"

enum { LONGEST_NUMBER = 64 };

typedef struct {
    const char *name;
    double factor;
} unit;

/* Reads a decimal number off the front of `text`, and leaves in `rest` what follows it. */
static be_status leading_number(const char *text, long double *value, const char **rest) {
    const char *at = be_after_spaces(text);
    at += *at == '+';
    if (*at == '-') {
        return be_fail(BE_INVALID, "'%s' is negative", text);
    }
    if (at[0] == '0' && isdigit((unsigned char)at[1])) {
        return be_fail(BE_INVALID,
                       "'%s' has a leading zero: it could be octal, or the end of a number such as "
                       "1,024 that a comma cut in two; write plain digits",
                       text);
    }
    char digits[LONGEST_NUMBER] = "";
    size_t length = 0;
    for (; length + 1 < sizeof digits && *at != '\0'; at++) {
        const bool exponent = tolower((unsigned char)*at) == 'e' ||
                              (strchr("+-", *at) && tolower((unsigned char)at[-1]) == 'e');
        if (isdigit((unsigned char)*at) || *at == '.' || (exponent && length > 0)) {
            digits[length++] = *at;
        } else if (*at != '_' || length == 0 || !isdigit((unsigned char)at[1])) {
            break;
        }
    }
    char *end = NULL;
    *value = strtold(digits, &end);
    if (length == 0 || *end != '\0') {
        return be_fail(BE_INVALID, "'%s' is not a number", text);
    }
    if (*at == ',') {
        return be_fail(BE_INVALID,
                       "the comma in '%s' is ambiguous: write a decimal point as '.', thousands "
                       "without a separator, and a list as [a, b]",
                       text);
    }
    *rest = be_after_spaces(at);
    if (isdigit((unsigned char)**rest)) {
        return be_fail(BE_INVALID,
                       "'%s' is ambiguous: write one number without spaces, or a list as [a, b]",
                       text);
    }
    return BE_OK;
}

static bool scale_by_unit(const char *name, const unit *units, size_t count, long double *value) {
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(units[i].name);
        if (strncasecmp(name, units[i].name, length) == 0 &&
            *be_after_spaces(name + length) == '\0') {
            *value *= units[i].factor;
            return true;
        }
    }
    return false;
}

/* 1.000 is one in English and a thousand in German. */
static bool has_thousands_point(const char *text) {
    const char *point = strchr(text, '.');
    return point != NULL && strspn(point + 1, "0123456789") == 3 &&
           *be_after_spaces(point + 4) == '\0';
}

static be_status scaled_count(const char *text, long double *value) {
    static const unit binary[] = {{"", 1}, {"Ki", 0x1p10}, {"Mi", 0x1p20}, {"Gi", 0x1p30}};
    static const unit unclear[] = {{"K", 1}, {"M", 1}, {"G", 1}};
    const char *rest = "";
    BE_TRY(leading_number(text, value, &rest));
    if (rest[0] == '^' || be_starts_with(rest, "**")) {
        long double exponent = 0;
        BE_TRY(leading_number(rest + (rest[0] == '^' ? 1 : 2), &exponent, &rest));
        *value = powl(*value, exponent);
    }
    if ((rest[0] == '+' || rest[0] == '-') && strpbrk(rest + 1, "+-") == NULL &&
        strpbrk(text, "^*") != NULL) {
        uint64_t offset = 0; /* 2^31 + 5 */
        BE_TRY(be_parse_count(rest + 1, &offset));
        *value += rest[0] == '+' ? (long double)offset : -(long double)offset;
        return BE_OK;
    }
    if (scale_by_unit(rest, unclear, BE_COUNT(unclear), value)) {
        const int prefix = toupper((unsigned char)rest[0]);
        return be_fail(BE_INVALID,
                       "'%s' is ambiguous: %c may count in 1000s or in 1024s; write the digits, or "
                       "%ci for 1024s",
                       text, prefix, prefix);
    }
    if (has_thousands_point(text)) {
        return be_fail(BE_INVALID, "the point in '%s' is ambiguous: write plain digits", text);
    }
    if (!scale_by_unit(rest, binary, BE_COUNT(binary), value)) {
        return be_fail(BE_INVALID, "'%s' is not a whole number such as 1000, 1e6, 2^20 or 4Ki",
                       text);
    }
    return BE_OK;
}

be_status be_parse_count(const char *text, uint64_t *count) {
    long double value = 0;
    char *end = NULL;
    if (strncasecmp(text, "0x", 2) == 0) {
        value = (long double)strtoull(text, &end, 16);
    }
    if (end == NULL || *end != '\0') {
        BE_TRY(scaled_count(text, &value));
    }
    if (!(value <= (long double)BE_MAX_COUNT)) {
        return be_fail(BE_INVALID, "'%s' is too large: the limit is 2^53", text);
    }
    if (value < 0 || value != floorl(value)) {
        return be_fail(BE_INVALID, "'%s' is not a whole number", text);
    }
    *count = (uint64_t)value;
    return BE_OK;
}

static size_t times_sign_length(const char *text) {
    if (be_starts_with(text, "×")) {
        return strlen("×");
    }
    return *text == 'x' || *text == 'X';
}

be_status be_parse_shape(const char *text, size_t most, size_t *values, size_t *count) {
    *count = 0;
    for (const char *at = text;; at += times_sign_length(at)) {
        size_t length = 0;
        while (at[length] != '\0' && times_sign_length(at + length) == 0) {
            length++;
        }
        char part[LONGEST_NUMBER];
        if (length >= sizeof part || (length == 0 && *text != '\0')) {
            return be_fail(BE_INVALID, "'%.80s' is not a number or a shape such as 16x16", text);
        }
        snprintf(part, sizeof part, "%.*s", (int)length, at);
        uint64_t value = 0;
        BE_TRY(be_parse_count(part, &value));
        if (value == 0) {
            return be_fail(BE_INVALID, "'%s' must be at least 1", text);
        }
        if (*count == most) {
            return be_fail(BE_INVALID, "'%s' has too many dimensions: at most %zu", text, most);
        }
        values[(*count)++] = (size_t)value;
        at += length;
        if (*at == '\0') {
            return BE_OK;
        }
    }
}

static be_status with_unit(const char *text, const unit *units, size_t count, const char *expected,
                           double *result) {
    long double value = 0;
    const char *rest = "";
    BE_TRY(leading_number(text, &value, &rest));
    if (!scale_by_unit(rest, units, count, &value)) {
        return be_fail(BE_INVALID, "'%s' is not %s", text, expected);
    }
    if (value > 1e15) {
        return be_fail(BE_INVALID, "'%s' is too large", text);
    }
    *result = (double)value;
    return BE_OK;
}

static be_status above_zero(const char *text, double value) {
    return value > 0 ? BE_OK : be_fail(BE_INVALID, "'%s' must be above 0", text);
}

be_status be_parse_real(const char *text, double *value) {
    static const unit none[] = {{"", 1}};
    BE_TRY(with_unit(text, none, 1, "a number", value));
    return above_zero(text, *value);
}

be_status be_parse_number(const char *text, double *value) {
    static const unit none[] = {{"", 1}};
    const char *digits = text + (*text == '-' || *text == '+');
    uint64_t count = 0;
    if (be_parse_count(digits, &count) == BE_OK) {
        *value = (double)count;
    } else {
        BE_TRY(with_unit(digits, none, 1, "a number", value));
    }
    *value = *text == '-' ? -*value : *value;
    return BE_OK;
}

be_status be_parse_seconds(const char *text, double *seconds) {
    static const unit units[] = {{"us", 1e-6}, {"µs", 1e-6},    {"μs", 1e-6},   {"ms", 1e-3},
                                 {"s", 1},     {"sec", 1},      {"second", 1},  {"seconds", 1},
                                 {"min", 60},  {"minutes", 60}, {"minute", 60}, {"h", 3600}};
    BE_TRY(with_unit(text, units, BE_COUNT(units), "a time with a unit, such as 500ms, 2s or 1min",
                     seconds));
    return above_zero(text, *seconds);
}

be_status be_parse_fraction(const char *text, double *fraction) {
    static const unit units[] = {{"", 1}, {"%", 0.01}};
    BE_TRY(with_unit(text, units, BE_COUNT(units), "a percentage such as 5%", fraction));
    if (strchr(text, '%') == NULL && *fraction > 0.25) {
        return be_fail(BE_INVALID, "'%s' is ambiguous: write it with a %% sign", text);
    }
    return *fraction < 1 ? BE_OK : be_fail(BE_INVALID, "'%s' must be below 100%%", text);
}
