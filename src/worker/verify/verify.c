/* Checks guard zones, inputs and outputs after a call. */
#include "worker/verify/verify.h"

#include <math.h>
#include <string.h>

#include "model/catalog.h"
#include "support/hash.h"
#include "worker/stage.h"
#include "worker/verify/magnify.h"
#include "worker/verify/noise.h"

/* Beyond this, a widened tolerance is over an eighth of the error that TF32 would make. */
static const double MOST_OPERATIONS_THAT_SHOW_PRECISION = 1024;
enum { STEADINESS_CALLS = 8 };

static be_status check_guards(const be_buffer *buffer, const char *name, be_outcome *outcome) {
    const be_status status = be_buffer_check_guards(buffer);
    if (status != BE_WRONG) {
        return status;
    }
    outcome->fault = BE_FAULT_GUARD;
    return be_fail(BE_WRONG, "%s of %s", be_last_error(), name);
}

static be_status describe_overwrite(be_operands *operands, size_t index, be_outcome *outcome) {
    const be_operand *operand = &operands->workload->operands[index];
    const size_t width = operands->items[index].bytes;
    const size_t count = be_operand_bytes(operands, index) / width;
    char *made = memcpy(be_allocate(count, width), operands->mirrors[index], count * width);
    const be_status status = be_operands_download(operands, index);
    operands->held = BE_INPUTS_NONE;
    size_t changed = 0;
    for (size_t i = count; i-- > 0;) {
        if (memcmp(made + i * width, (char *)operands->mirrors[index] + i * width, width) != 0) {
            changed++;
            outcome->first_wrong = i;
        }
    }
    free(made);
    BE_TRY(status);
    outcome->fault = BE_FAULT_INPUT;
    return be_fail(BE_WRONG, "overwrote the input %s: %zu of %zu elements, the first at index %zu",
                   operand->name, changed, count, (size_t)outcome->first_wrong);
}

static be_status check_surroundings(be_bench *bench) {
    be_operands *operands = &bench->operands;
    be_outcome *outcome = &bench->reply->outcome;
    for (size_t i = operands->layout.operand_count; i-- > 0;) {
        BE_TRY(check_guards(operands->buffers[i], operands->workload->operands[i].name, outcome));
    }
    if (operands->workspace != NULL) {
        BE_TRY(check_guards(operands->workspace, "its workspace", outcome));
    }
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        uint64_t sum = 0;
        if (be_is_constant(&operands->workload->operands[i])) {
            BE_TRY(be_operands_checksum(operands, i, &sum));
            BE_TRY(sum == operands->input_sums[i] ? BE_OK
                                                  : describe_overwrite(operands, i, outcome));
        }
    }
    return BE_OK;
}

static be_status checksum_outputs(be_operands *operands, uint64_t *total) {
    *total = operands->transposed;
    for (size_t i = 0; i < operands->layout.operand_count; i++) {
        uint64_t sum = 0;
        if (be_is_result(&operands->workload->operands[i])) {
            BE_TRY(be_operands_checksum(operands, i, &sum));
            *total = be_random_at(*total, i) + sum;
        }
    }
    return BE_OK;
}

/* The built-in workloads say how large their errors can be, on the data that a sweep can ask for.
 */
static bool may_be_magnified(const be_bench *bench) {
    const be_request *request = bench->request;
    return (request->own_workload || request->hard) && isnan(request->tolerance) &&
           request->claim != BE_EXACT && bench->reply->outcome.fault != BE_FAULT_UNWRITTEN;
}

/* By the workload's own comparison, by its reference, or by one and then the other. */
static be_status judge_outputs(be_bench *bench, be_strictness strictness, be_findings *findings) {
    const be_operands *operands = &bench->operands;
    const be_workload *workload = operands->workload;
    be_outcome *outcome = &bench->reply->outcome;
    if (workload->compare != NULL) {
        be_fail(BE_WRONG, "the workload's comparison refused the result");
        const be_status status = workload->compare(&operands->problem, operands->mirrors);
        outcome->fault = status == BE_WRONG ? BE_FAULT_VALUE : outcome->fault;
        BE_TRY(status);
    }
    if (!be_has_reference(workload)) {
        return BE_OK;
    }
    be_reference_prepare(&bench->reference, operands);
    if (bench->reference.failure[0] != '\0') {
        outcome->fault = BE_FAULT_REFERENCE;
        return be_fail(BE_INVALID, "%s", bench->reference.failure);
    }
    bench->reply->outcome.most_terms = bench->reference.most_terms;
    const be_status status =
        be_compare_rounded(operands, &bench->reference, strictness, findings, outcome);
    if (status != BE_WRONG || !may_be_magnified(bench)) {
        return status;
    }
    be_find_scales(&bench->reference, operands);
    if (workload->by_variant) {
        be_find_noises(&bench->reference, operands);
    }
    strictness.widened = true;
    outcome->fault = BE_FAULT_NONE;
    BE_TRY(be_compare_rounded(operands, &bench->reference, strictness, findings, outcome));
    if (bench->reference.is_noisy ||
        be_guess_operations(&bench->reference, operands) > MOST_OPERATIONS_THAT_SHOW_PRECISION) {
        findings->doubts |= BE_DOUBT_PRECISION;
    }
    /* A variant does not say that its results are long sums, as those of a scan are. */
    if (workload->by_variant &&
        bench->reference.inputs_of_each > MOST_OPERATIONS_THAT_SHOW_PRECISION) {
        findings->doubts |= BE_DOUBT_ANY_TERM;
    }
    return BE_OK;
}

/* The workload's own exact pass vouches for a sum, so its random pass can afford to be stricter. */
static be_leniency usual_leniency(const be_bench *bench) {
    return bench->operands.workload->probe != NULL && !bench->request->hard ? BE_NEAR : BE_LOOSE;
}

static be_status check_outputs(be_bench *bench, be_leniency leniency) {
    be_operands *operands = &bench->operands;
    be_outcome *outcome = &bench->reply->outcome;
    be_passed *passed = &bench->passed[operands->held];
    const be_strictness strictness = {bench->request->claim, bench->request->tolerance, leniency,
                                      .as_a_whole = bench->request->hard};
    const double rules[] = {strictness.claim, strictness.tolerance, leniency,
                            strictness.as_a_whole};
    const double error_so_far = outcome->error;
    uint64_t sum = 0;
    BE_TRY(checksum_outputs(operands, &sum));
    sum = be_hash(sum, rules, sizeof rules);
    if (!passed->known || passed->sum != sum) {
        be_findings findings = {0};
        BE_TRY(be_bench_download(bench));
        outcome->error = NAN;
        be_enter_workload(operands->workload, "judging a result");
        const be_status status = operands->held == BE_INPUTS_RANDOM
                                     ? judge_outputs(bench, strictness, &findings)
                                     : be_compare_exact(operands, outcome);
        be_leave_workload();
        BE_TRY(status);
        /* Without the sizes of its terms, no error is known to be large: it calls for the further
         * passes, and is excused if they find nothing. */
        if (operands->workload->by_variant && (findings.doubts & BE_DOUBT_LARGE_ERROR)) {
            findings.doubts = BE_DOUBT_ANY_TERM | BE_DOUBT_PRECISION;
        }
        *passed = (be_passed){true, sum, outcome->error, findings};
    }
    if (operands->held == BE_INPUTS_RANDOM) {
        const unsigned doubts = bench->findings.doubts;
        bench->findings = passed->findings;
        bench->findings.doubts |= doubts;
    }
    outcome->error = fmax(error_so_far, passed->error);
    return BE_OK;
}

static be_status verify(be_bench *bench, be_inputs inputs) {
    BE_TRY(be_bench_call_afresh(bench, inputs));
    return be_verify_leftovers(bench);
}

be_status be_verify_random(be_bench *bench) {
    return verify(bench, BE_INPUTS_RANDOM);
}

be_status be_verify_strictly(be_bench *bench) {
    BE_TRY(be_bench_call_afresh(bench, BE_INPUTS_RANDOM));
    return check_outputs(bench, BE_NEAR);
}

be_status be_verify_exact(be_bench *bench) {
    const be_precision claim = bench->request->claim;
    if (bench->operands.workload->probe == NULL || !isnan(bench->request->tolerance)) {
        return BE_OK;
    }
    if (claim == BE_TF32 || claim == BE_FP16 || claim == BE_BF16) {
        return verify(bench, BE_INPUTS_EXACT);
    }
    const be_status wide = verify(bench, BE_INPUTS_EXACT_WIDE);
    if (wide != BE_WRONG || bench->reply->outcome.fault != BE_FAULT_VALUE) {
        return wide;
    }
    /* The wide integers came out wrong, and there are three possible causes. A lost term spoils
     * small integers too. A fault that comes and goes may spare the wide ones on a second try.
     * What is left is arithmetic that keeps too few bits. */
    char found[BE_MAX_TEXT];
    snprintf(found, sizeof found, "%s", be_last_error());
    BE_TRY(verify(bench, BE_INPUTS_EXACT));
    if (verify(bench, BE_INPUTS_EXACT_WIDE) == BE_OK) {
        bench->reply->outcome.unsteady = true;
        return be_fail(BE_WRONG, "%s", found);
    }
    bench->reply->outcome.fault = BE_FAULT_PRECISION;
    bench->cause_is_tested = true;
    return be_fail(BE_WRONG, "%s; small numbers come out right, so it has lower precision than %s",
                   found, be_precision_names[claim]);
}

be_status be_verify_leftovers(be_bench *bench) {
    BE_TRY(check_surroundings(bench));
    return check_outputs(bench, usual_leniency(bench));
}

void be_verify_steadiness(be_bench *bench) {
    uint64_t first[2] = {0}; /* the poison in integer outputs takes turns */
    for (int i = 0; i < STEADINESS_CALLS; i++) {
        uint64_t sum = 0;
        bench->operands.held = BE_INPUTS_NONE; /* in case the code changes them */
        if (be_bench_call_afresh(bench, BE_INPUTS_RANDOM) != BE_OK ||
            checksum_outputs(&bench->operands, &sum) != BE_OK) {
            return;
        }
        first[i % 2] = i < 2 ? sum : first[i % 2];
        bench->reply->outcome.unsteady |= sum != first[i % 2];
    }
}
