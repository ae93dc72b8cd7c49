/* Rounding every operation up, and then down, shows how far rounding can take a result (Kahan, "How
 * futile are mindless assessments of roundoff in floating-point computation?", 2006). */
#include "worker/verify/noise.h"

#include <fenv.h>
#include <math.h>

#include "worker/verify/change.h"
#include "worker/verify/magnify.h"
#include "worker/verify/mismatch.h"
#include "worker/verify/oracle.h"

/* A reference that works in double inside shows nothing of a chain of operations. The change that a
 * call makes may then have this many roundings, which is a sixteenth of TF32's one. */
static const double UNSEEN_ROUNDINGS = 512;
/* Code that calls rint moves by whole units, so no more is believed than this many roundings beyond
 * those of its terms and steps. */
static const double MOST_UNCOUNTED = 8192;
/* A loop that waits for convergence may never end when it is rounded one way. */
enum { MOST_SLOWDOWN = 10 };
enum { SHORT_BITS = 16 };

static void add_moves(be_reference *reference, const be_operands *operands, int rounding) {
    be_expected *moved[BE_MAX_OPERANDS] = {NULL};
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        if (reference->tables[i] != NULL) {
            moved[i] = be_allocate(be_operand_elements(operands, i), sizeof(be_expected));
        }
    }
    const unsigned limit_s = 2 + (unsigned)(MOST_SLOWDOWN * reference->oracle_s);
    const bool answered = be_ask_oracle(operands, rounding, limit_s, moved) == BE_OK;
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        for (size_t j = 0; answered && moved[i] != NULL && j < be_operand_elements(operands, i);
             j++) {
            const double move = fabs(moved[i][j].value - reference->tables[i][j].value);
            /* Both the reference and the code under test may be that far off. */
            reference->noises[i][j] = fmax(reference->noises[i][j], 2 * move);
        }
        free(moved[i]);
    }
}

static double change_at(const be_operands *operands, const be_starts *starts, size_t index,
                        double value) {
    double change = fabs(value);
    for (size_t i = 0; i < starts->count; i++) {
        change = fmin(change, fabs(value - be_input_at(operands, starts->operands[i], index)));
    }
    return change;
}

static void bound_noises(be_reference *reference, const be_operands *operands, size_t operand) {
    const be_starts starts = be_find_starts(operands, operand);
    const size_t count = be_operand_elements(operands, operand);
    const double most =
        MOST_UNCOUNTED + 2 * (reference->inputs_of_each + be_guess_operations(reference, operands));
    const double largest = be_largest_expected(reference, operands, operand);
    double *noises = reference->noises[operand];
    for (size_t i = 0; i < count; i++) {
        const be_type_info *type = be_element_type(&operands->items[operand], i);
        const double change = change_at(operands, &starts, i, reference->tables[operand][i].value);
        const double rounding = be_storage_error(type, reference->scales[operand][i]);
        noises[i] = fmax(fmin(noises[i], most * rounding),
                         UNSEEN_ROUNDINGS * be_storage_error(type, change));
        reference->is_noisy |=
            type->is_real && noises[i] > 2 * UNSEEN_ROUNDINGS * be_storage_error(type, largest);
    }
    be_raise_to_median(noises, count, operands->items[operand].member_count);
}

void be_find_noises(be_reference *reference, const be_operands *operands) {
    if (reference->noises[operands->layout.first_output] != NULL) {
        return;
    }
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        if (reference->tables[i] != NULL) {
            reference->noises[i] = be_allocate(be_operand_elements(operands, i), sizeof(double));
        }
    }
    add_moves(reference, operands, FE_UPWARD);
    add_moves(reference, operands, FE_DOWNWARD);
    for (size_t i = 0; i < BE_MAX_OPERANDS; i++) {
        if (reference->noises[i] != NULL) {
            bound_noises(reference, operands, i);
        }
    }
}

static bool is_short(double value) {
    const double bits = ldexp(frexp(value, &(int){0}), SHORT_BITS);
    return isfinite(value) && bits == floor(bits);
}

static be_status compare_short(be_bench *bench, be_reference *reference, size_t operand) {
    const be_operands *operands = &bench->operands;
    const double largest = be_largest_expected(reference, operands, operand);
    be_mismatch mismatch = {
        .operand = operand, .among = be_operand_elements(operands, operand), .which = "elements"};
    for (size_t i = 0; i < mismatch.among; i++) {
        const be_type_info *type = be_element_type(&operands->items[operand], i);
        const double wanted = reference->tables[operand][i].value;
        const double got = (double)be_output_at(operands, operand, i);
        /* What is left of a difference is short too, so zero proves nothing. */
        if (!type->is_real || wanted == 0 || !is_short(wanted) || !is_short(got) ||
            fabs(got - wanted) <= ldexp(largest, -SHORT_BITS) ||
            be_input_roundoff(bench->request->claim, type) > 0x1p-24) {
            continue;
        }
        be_find_scales(reference, operands);
        if (!be_has_jumped(reference->scales[operand][i], largest) && mismatch.wrong++ == 0) {
            mismatch.first = i;
            mismatch.expected = reference->tables[operand][i];
        }
    }
    if (mismatch.wrong == 0) {
        return BE_OK;
    }
    const be_status status = be_report_mismatch(operands, mismatch, &bench->reply->outcome);
    return be_fail(status, "on inputs in whole quarters, where nothing is rounded, %s",
                   be_last_error());
}

be_status be_try_short_results(be_bench *bench) {
    be_reference reference = {0};
    bool usable = false;
    be_status status = be_bench_try_pattern(bench, (be_pattern){BE_PATTERN_QUARTERS, .windows = 1},
                                            &reference, &usable);
    for (size_t i = 0; status == BE_OK && usable && i < BE_MAX_OPERANDS; i++) {
        status = reference.tables[i] != NULL ? compare_short(bench, &reference, i) : BE_OK;
    }
    be_reference_destroy(&reference);
    return status;
}
