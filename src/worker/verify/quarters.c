/* An exact pass for any workload whose terms are products of its inputs.
 *
 * On inputs in whole quarters, such terms are small multiples of one power of two, the quantum. A
 * sum of them is exact in any order while it stays below 2^24 quanta. Whether a workload is like
 * that shows in its reference: the sum of its terms' sizes then has few bits too. */
#include <float.h>
#include <math.h>

#include "worker/verify/mismatch.h"
#include "worker/verify/sums.h"

enum { MOST_WINDOWS = 8 };
static const double WINDOW_MARGIN = 1.25; /* shares are not quite equal */
static const double MOST_QUANTA_IN_TERM = 1024;
/* A sum that is rounder than this is so by design, as one of probabilities is, and tells nothing.
 */
static const double ROUNDEST_SUM = 256;

static double lowest_bit(double value) {
    int exponent = 0;
    const uint64_t bits = (uint64_t)ldexp(frexp(fabs(value), &exponent), 53);
    return bits == 0 ? INFINITY : ldexp((double)(bits & -bits), exponent - 53);
}

/* 0 if the terms are not short multiples of one. */
static double quantum_of(be_expected expected, double terms) {
    const double term = expected.magnitude / terms;
    const double quantum = fmin(exp2(floor(log2(term))),
                                fmin(lowest_bit(expected.magnitude), lowest_bit(expected.value)));
    return term <= MOST_QUANTA_IN_TERM * quantum &&
                   lowest_bit(expected.magnitude) <= ROUNDEST_SUM * quantum
               ? quantum
               : 0;
}

/* Code in a lower precision adds up in float, but may store its result in its own format. */
static bool is_stored_form(double got, double value, double roundoff) {
    const double unit = exp2(floor(log2(fabs(value)))) * roundoff;
    return roundoff > 0x1p-24 && value != 0 &&
           (got == nearbyint(value / unit) * unit || got == trunc(value / unit) * unit);
}

typedef struct {
    size_t sums, exact; /* of those, the ones that were seen to be right */
    size_t too_long;    /* or that differ, and may have been rounded */
    double most_quanta, limit;
    bool has_both_signs;
} survey;

static be_status survey_output(be_bench *bench, const be_reference *reference, size_t operand,
                               double share, survey *seen) {
    const be_operands *operands = &bench->operands;
    const be_precision claim = bench->request->claim;
    const double guessed_terms = be_guess_terms(operands);
    be_mismatch mismatch = {
        .operand = operand, .among = be_operand_elements(operands, operand), .which = "elements"};
    for (size_t i = 0; i < mismatch.among; i++) {
        const be_type_info *type = be_element_type(&operands->items[operand], i);
        const be_expected expected = reference->tables[operand][i];
        const double terms = expected.terms > 0 ? expected.terms : guessed_terms;
        if (!type->is_real || !(terms > 1) || !(expected.magnitude > 0) ||
            !isfinite(expected.value)) {
            continue;
        }
        seen->sums++;
        const double quantum = quantum_of(expected, fmax(1, share * terms));
        /* Subnormal terms are rounded, however few bits they have. */
        if (quantum < (type->bytes == sizeof(float) ? FLT_MIN : DBL_MIN)) {
            continue;
        }
        const double got = (double)be_output_at(operands, operand, i);
        seen->has_both_signs |= fabs(expected.value) < expected.magnitude;
        seen->limit = 1 / be_sum_roundoff(claim, type);
        if (fabs(got - expected.value) < quantum / 2 ||
            is_stored_form(got, expected.value, be_input_roundoff(claim, type))) {
            seen->exact++;
        } else if (expected.magnitude / quantum > seen->limit) {
            seen->too_long++;
            seen->most_quanta = fmax(seen->most_quanta, expected.magnitude / quantum);
        } else if (mismatch.wrong++ == 0) {
            mismatch.first = i;
            mismatch.expected = expected;
        }
    }
    if (mismatch.wrong == 0) {
        return BE_OK;
    }
    const be_status status = be_report_mismatch(operands, mismatch, &bench->reply->outcome);
    return be_fail(status, "on inputs in whole quarters, where nothing is rounded, %s",
                   be_last_error());
}

static be_status try_window(be_bench *bench, be_pattern pattern, survey *seen) {
    be_reference reference = {0};
    bool usable = false;
    *seen = (survey){0};
    be_status status = be_bench_try_pattern(bench, pattern, &reference, &usable);
    for (size_t i = 0; status == BE_OK && usable && i < BE_MAX_OPERANDS; i++) {
        if (reference.tables[i] != NULL) {
            status = survey_output(bench, &reference, i, 1 / (double)pattern.windows, seen);
        }
    }
    be_reference_destroy(&reference);
    return status;
}

/* A few sums are rounder than ROUNDEST_SUM by chance. */
static bool is_settled(const survey *seen) {
    return seen->exact > 0 && seen->too_long == 0 && 10 * seen->exact >= 9 * seen->sums;
}

static be_status try_signs(be_bench *bench, bool positive, survey *seen) {
    be_pattern pattern = {BE_PATTERN_QUARTERS, positive, .windows = 1};
    BE_TRY(try_window(bench, pattern, seen));
    if (seen->too_long == 0) {
        return BE_OK;
    }
    /* Too many terms to be exact, so they are tried a share at a time. */
    pattern.windows = (size_t)ceil(WINDOW_MARGIN * seen->most_quanta / seen->limit);
    const size_t tried = pattern.windows < MOST_WINDOWS ? pattern.windows : MOST_WINDOWS;
    for (size_t i = 0; i < tried && (i == 0 || is_settled(seen)); i++) {
        pattern.window = i * pattern.windows / tried;
        BE_TRY(try_window(bench, pattern, seen));
    }
    return BE_OK;
}

/* Both signs show a term that is taken from the wrong place, and one sign any that are lost. */
be_status be_try_quarters(be_bench *bench, bool *settled) {
    survey seen;
    BE_TRY(try_signs(bench, false, &seen));
    *settled = is_settled(&seen);
    return *settled && seen.has_both_signs ? try_signs(bench, true, &seen) : BE_OK;
}
