/* Tolerances from the size and the number of an element's terms. */
#include "worker/verify/tolerance.h"

#include <float.h>
#include <math.h>

/* With fewer terms, a lost one shows and the order does not matter. */
static const double FEWEST_TERMS = 4;
/* A sum that has drifted further than this share is no result, however it came about. */
static const double MOST_DRIFT = 1.0 / 3;

double be_sum_roundoff(be_precision claim, const be_type_info *type) {
    return type->bytes == sizeof(double) && claim == BE_FP64 ? 0x1p-53 : 0x1p-24;
}

double be_input_roundoff(be_precision claim, const be_type_info *type) {
    if (claim == BE_TF32 || claim == BE_FP16) {
        return 0x1p-10; /* a whole unit in the last place, as TF32 truncates */
    }
    return claim == BE_BF16 ? 0x1p-7 : be_sum_roundoff(claim, type);
}

double be_storage_error(const be_type_info *type, double size) {
    return type->bytes == sizeof(double) ? 0x1p-53 * size + DBL_TRUE_MIN
                                         : 0x1p-24 * size + FLT_TRUE_MIN;
}

/* What does not depend on the order of the terms. */
static double error_of_terms(const be_standard *standard, const be_type_info *type,
                             double magnitude, double terms) {
    const double roundoff = be_sum_roundoff(standard->claim, type);
    const double cut = be_input_roundoff(standard->claim, type);
    const double underflow = standard->claim == BE_FP16 ? 0x1p-22 * (terms + 1)
                             : roundoff < 0x1p-24       ? DBL_MIN
                                                        : FLT_MIN;
    return (16 * roundoff + (cut > roundoff ? 4 * cut : 0)) * magnitude + underflow;
}

/* A constant that is rounded errs the same way in every step, so these errors grow with the number
 * of operations and not with its root. */
static double error_of_steps(const be_standard *standard, const be_type_info *type, double scale) {
    return error_of_terms(standard, type, scale, 0) +
           standard->operations / 2 * be_sum_roundoff(standard->claim, type) * scale;
}

be_allowance be_allow(const be_standard *standard, const be_type_info *type, be_expected expected,
                      double scale) {
    if (!isnan(standard->fixed)) {
        return (be_allowance){{standard->fixed, standard->fixed, standard->fixed}};
    }
    if (!type->is_real) {
        return (be_allowance){0};
    }
    const double size = fabs(expected.value);
    const double magnitude = be_larger(expected.magnitude, size);
    double counted = expected.terms;
    if (standard->term_size > 0) { /* adding a zero rounds nothing */
        counted = fmin(counted, 16 + 4 * magnitude / standard->term_size);
    }
    const double terms = counted > 0 ? counted : standard->guessed_terms;
    const double roundoff = be_sum_roundoff(standard->claim, type);
    const double base = be_larger(
        error_of_terms(standard, type, be_larger(magnitude, standard->least_size), counted),
        standard->operations > 0 && counted == 0 ? error_of_steps(standard, type, scale) : 0);
    /* Rounding errors add up like a random walk, in steps that follow the partial sums. Those stay
     * near the result unless the terms are sorted by sign. */
    const double partial_sum = standard->has_exact_pass ? magnitude : size;
    const double tight = base + (counted > 0 ? 2 * sqrt(counted) * roundoff * partial_sum : 0);
    if (terms < FEWEST_TERMS) {
        return (be_allowance){{tight, tight, tight}, magnitude, 0};
    }
    /* Once a term is only a few units in the last place of the sum, the errors no longer cancel. */
    const double walk = base + 2 * sqrt(terms) * roundoff * magnitude;
    const double drift = fmin(MOST_DRIFT, roundoff * terms / 3);
    return (be_allowance){{tight, walk + drift * size, walk + drift * magnitude}, magnitude, terms};
}
