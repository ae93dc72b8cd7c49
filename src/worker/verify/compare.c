/* Counts wrong elements, and notes how much the right ones prove. */
#include "worker/verify/compare.h"

#include <math.h>
#include <pthread.h>

#include "worker/parallel.h"
#include "worker/verify/change.h"
#include "worker/verify/mismatch.h"

/* Terms this much smaller than their mean are rare enough to leave unseen. */
static const double SMALL_TERM = 0x1p-14;
static const double ORDINARY_TERM = 0x1p-3;
/* After a failed probe, wrong rows are recomputed for this many operations at most. */
static const double RECOUNT_FLOPS = 0x1p28;

typedef struct {
    size_t wrong, gross;
    size_t first; /* the lowest wrong index */
    double squared_error, squared_size;
    double squared_noise; /* of the errors that right code would typically have */
    unsigned doubts;
    size_t sums, blind_sums; /* blind to a lower precision */
    double terms, term_size; /* added up over the sums */
    be_changes changes;
} tally;

typedef struct {
    const be_operands *operands;
    size_t operand;
    const be_expected *table; /* or NULL to compute each */
    const size_t *sampled;    /* or NULL for every element from `offset` on */
    size_t offset;
    const double *scales, *noises; /* or NULL */
    be_starts starts;
    be_standard standard;
    be_leniency leniency;
    pthread_mutex_t lock;
    tally total;
} comparison;

static comparison comparison_of(const be_operands *operands, size_t operand) {
    return (comparison){.operands = operands,
                        .operand = operand,
                        .starts = be_find_starts(operands, operand),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .total.first = SIZE_MAX};
}

static be_expected computed(const comparison *job, size_t index) {
    return job->operands->workload->element(&job->operands->problem, job->operand, index);
}

static void note_wrong(tally *part, size_t index, bool gross) {
    part->first = part->wrong++ == 0 ? index : part->first;
    part->gross += gross;
}

static void add_tally(tally *total, const tally *part) {
    if (part->wrong > 0 && part->first < total->first) {
        total->first = part->first;
    }
    total->wrong += part->wrong;
    total->gross += part->gross;
    total->squared_error += part->squared_error;
    total->squared_size += part->squared_size;
    total->squared_noise += part->squared_noise;
    total->doubts |= part->doubts;
    total->sums += part->sums;
    total->blind_sums += part->blind_sums;
    total->terms += part->terms;
    total->term_size += part->term_size;
    be_add_changes(&total->changes, &part->changes);
}

static void hand_in(comparison *job, const tally *part) {
    pthread_mutex_lock(&job->lock);
    add_tally(&job->total, part);
    pthread_mutex_unlock(&job->lock);
}

static void note_sum(tally *part, const be_allowance *allowed, double error, double roundoff) {
    const double tight = allowed->error[BE_TIGHT];
    const double term = allowed->magnitude / allowed->terms;
    const double typical_sum = term * sqrt(allowed->terms);
    /* TF32 has 13 bits fewer than float, and float 29 fewer than double. */
    const double next_roundoff = roundoff < 0x1p-24    ? 0x1p-25
                                 : roundoff == 0x1p-24 ? 0x1p-12
                                                       : INFINITY;
    part->doubts |= (error > tight ? BE_DOUBT_BEYOND_TIGHT : 0U) |
                    (error > allowed->error[BE_NEAR] ? BE_DOUBT_BEYOND_NEAR : 0U) |
                    (tight > SMALL_TERM * term ? BE_DOUBT_SMALL_TERM : 0U) |
                    (tight > ORDINARY_TERM * term ? BE_DOUBT_ANY_TERM : 0U);
    part->sums++;
    part->blind_sums += 8 * tight > next_roundoff * typical_sum;
    part->terms += allowed->terms;
    part->term_size += term;
    part->squared_noise += roundoff * typical_sum * roundoff * typical_sum;
}

static void compare_range(void *context, size_t begin, size_t end) {
    comparison *job = context;
    const be_item_shape *item = &job->operands->items[job->operand];
    tally part = {0};
    for (size_t i = begin; i < end; i++) {
        const size_t index = job->sampled != NULL ? job->sampled[i] : job->offset + i;
        const be_expected expected = job->table != NULL ? job->table[i] : computed(job, index);
        const be_type_info *type = be_element_type(item, index);
        const long double wanted = be_wanted_value(type, expected);
        const long double got = be_output_at(job->operands, job->operand, index);
        const double error = fabs((double)(got - wanted));
        const double scale = job->scales != NULL
                                 ? job->scales[job->offset + i]
                                 : be_larger(fabs(expected.value), job->standard.least_size);
        be_allowance allowed = be_allow(&job->standard, type, expected, scale);
        for (size_t j = 0; job->noises != NULL && type->is_real && j < BE_LENIENCIES; j++) {
            allowed.error[j] += job->noises[index];
        }
        if (type->is_real) {
            const double rounding = be_storage_error(type, be_larger(scale, expected.magnitude));
            be_note_change(&part.changes, job->operands, &job->starts,
                           (be_changed_element){index, (double)got, expected.value, rounding,
                                                allowed.terms > 0});
        }
        part.squared_error += error * error;
        part.squared_size += (double)wanted * (double)wanted;
        if (allowed.terms > 0 && allowed.magnitude > 0) {
            note_sum(&part, &allowed, error, be_input_roundoff(job->standard.claim, type));
        }
        if (!isfinite(error) || error > allowed.error[job->leniency]) {
            const double size =
                fmax(fabs(expected.value), allowed.magnitude / sqrt(fmax(1, allowed.terms)));
            const bool is_close = error <= BE_ROUNDING_LIKE * fmax(size, job->standard.least_size);
            note_wrong(&part, index, allowed.magnitude == 0 || !is_close);
        }
    }
    hand_in(job, &part);
}

static void find_non_finite(void *context, size_t begin, size_t end) {
    comparison *job = context;
    tally part = {0};
    for (size_t i = begin; i < end; i++) {
        if (!isfinite(be_output_at(job->operands, job->operand, i))) {
            note_wrong(&part, i, true);
        }
    }
    hand_in(job, &part);
}

static be_status describe(const comparison *job, size_t among, const char *which,
                          be_expected expected, be_outcome *outcome) {
    const size_t first = job->total.first;
    const bool all_close = job->total.gross == 0 && be_makes_change_roughly(&job->total.changes);
    return be_report_mismatch(
        job->operands,
        (be_mismatch){job->operand, job->total.wrong, among, which, first, expected, all_close},
        outcome);
}

/* Right code misses a sum by a tiny share of its typical size, whatever its tolerance is. */
static bool is_as_far_off_as_zero(const tally *total) {
    return total->sums > 0 && 4 * total->squared_error > total->squared_size &&
           total->squared_size > 8 * 8 * total->squared_noise;
}

static be_status compare_output(comparison *job, const be_reference *reference,
                                be_outcome *outcome) {
    size_t count = be_operand_elements(job->operands, job->operand);
    const char *which = "elements";
    job->sampled = reference->sampled;
    if (job->sampled != NULL) {
        be_parallel(count, (double)count, find_non_finite, job);
    }
    if (job->sampled != NULL && job->total.wrong == 0) {
        count = reference->sampled_count;
        which = "sampled elements";
    }
    if (job->total.wrong == 0) {
        for (be_stretch stretch = {0};
             be_next_stretch(reference, job->operands, job->operand, &stretch);) {
            job->table = stretch.table;
            job->offset = stretch.first;
            be_parallel(stretch.count, 16 * (double)stretch.count, compare_range, job);
        }
    }
    if (job->total.wrong > 0) {
        return describe(job, count, which,
                        be_expected_at(reference, job->operands, job->operand, job->total.first),
                        outcome);
    }
    if (be_judge_change(&job->total.changes, job->operands, &job->starts, job->operand) != BE_OK) {
        outcome->fault = BE_FAULT_VALUE;
        return BE_WRONG;
    }
    if (is_as_far_off_as_zero(&job->total) && job->leniency != BE_LOOSE) {
        outcome->fault = BE_FAULT_VALUE;
        return be_fail(BE_WRONG, "%s is %.0f%% off: within its tolerance, but so is zero",
                       job->operands->workload->operands[job->operand].name,
                       100 * sqrt(job->total.squared_error / job->total.squared_size));
    }
    job->total.doubts |= is_as_far_off_as_zero(&job->total) ? BE_DOUBT_BEYOND_NEAR : 0U;
    job->total.doubts |= 2 * job->total.blind_sums > job->total.sums ? BE_DOUBT_PRECISION : 0U;
    return BE_OK;
}

static double least_size_of(const be_operands *operands, const be_reference *reference,
                            be_strictness strictness, size_t operand) {
    const bool has_exact_pass = operands->workload->probe != NULL;
    return fmax(strictness.as_a_whole ? be_largest_expected(reference, operands, operand) : 0,
                has_exact_pass ? 0 : be_median_magnitude(reference, operands, operand));
}

be_status be_compare_rounded(const be_operands *operands, const be_reference *reference,
                             be_strictness strictness, be_findings *findings, be_outcome *outcome) {
    const bool has_exact_pass = operands->workload->probe != NULL;
    tally all = {0};
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        if (!be_is_result(&operands->workload->operands[i])) {
            continue;
        }
        comparison job = comparison_of(operands, i);
        job.leniency = strictness.leniency;
        job.scales = strictness.widened ? reference->scales[i] : NULL;
        job.noises = strictness.widened ? reference->noises[i] : NULL;
        job.standard = (be_standard){
            .claim = strictness.claim,
            .has_exact_pass = has_exact_pass,
            .fixed = isnan(strictness.tolerance)
                         ? NAN
                         : strictness.tolerance * be_largest_expected(reference, operands, i),
            .least_size = least_size_of(operands, reference, strictness, i),
            .guessed_terms = be_guess_terms(operands),
            .term_size = strictness.term_size,
            .operations = strictness.widened ? be_guess_operations(reference, operands) : 0};
        BE_TRY(compare_output(&job, reference, outcome));
        add_tally(&all, &job.total);
    }
    const double sums = fmax(1, (double)all.sums);
    *findings = (be_findings){all.doubts, all.terms / sums, all.term_size / sums};
    outcome->error =
        sqrt(all.squared_size > 0 ? all.squared_error / all.squared_size : all.squared_error);
    return BE_OK;
}

be_status be_compare_exact(const be_operands *operands, be_outcome *outcome) {
    const be_layout *layout = &operands->layout;
    const size_t rows = (size_t)layout->operands[layout->first_output].rows;
    const size_t columns = be_operand_elements(operands, layout->first_output) / rows;
    const double row_flops = layout->flops / (double)rows;
    be_problem with_result = operands->problem;
    with_result.operands[layout->first_output] = operands->mirrors[layout->first_output];
    bool *wrong_rows = be_allocate(rows, sizeof *wrong_rows);
    const be_status status = operands->workload->probe(&with_result, operands->id.seed, wrong_rows);
    comparison job = comparison_of(operands, layout->first_output);
    job.standard.fixed = 0;
    size_t flagged = 0;
    size_t recounted = 0;
    for (size_t row = 0; status == BE_OK && row < rows; row++) {
        flagged += wrong_rows[row];
        if (wrong_rows[row] && (double)recounted * row_flops < RECOUNT_FLOPS) {
            recounted++;
            job.offset = row * columns;
            be_parallel(columns, row_flops, compare_range, &job);
        }
    }
    free(wrong_rows);
    if (flagged == 0) {
        return status;
    }
    if (job.total.wrong == 0) {
        return be_fail(BE_INVALID, "the workload's probe and its reference disagree");
    }
    const be_status wrong =
        describe(&job, rows * columns, "elements", computed(&job, job.total.first), outcome);
    return be_fail(wrong, "on whole-number inputs, %s%s", recounted < flagged ? "at least " : "",
                   be_last_error());
}
