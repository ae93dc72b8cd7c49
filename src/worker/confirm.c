/* Chooses the further passes that a long sum needs. */
#include "worker/confirm.h"

#include <math.h>

#include "model/catalog.h"
#include "worker/sums.h"
#include "worker/verify.h"

static const double SPARSE_TERMS = 16;
/* Beyond this, a widened tolerance is over an eighth of the error that TF32 would make. */
static const double MOST_OPERATIONS_THAT_SHOW_PRECISION = 1024;

static bool has_further_passes(const be_bench *bench) {
    const be_workload *workload = bench->operands.workload;
    return workload->probe == NULL && isnan(bench->request->tolerance) &&
           be_has_reference(workload);
}

static be_status blame_precision(be_bench *bench, const char *because) {
    bench->reply->outcome.fault = BE_FAULT_PRECISION;
    bench->cause_is_tested = true;
    return be_fail(BE_WRONG, "%s; %s lower precision than %s", be_last_error(), because,
                   be_precision_names[bench->request->claim]);
}

/* With few terms that are not zero, the tolerance is tight again, and every input's bits count. */
static be_status try_sparse(be_bench *bench, bool *shown) {
    const be_pattern pattern = {BE_PATTERN_SPARSE, .density = SPARSE_TERMS / bench->findings.terms};
    const be_strictness strictness = {bench->request->claim, NAN, BE_NEAR,
                                      bench->findings.term_size};
    be_reference reference = {0};
    be_findings findings = {0};
    be_outcome outcome = {0};
    be_status status = be_bench_try_pattern(bench, pattern, &reference, shown);
    if (status == BE_OK && *shown) {
        status = be_compare_rounded(&bench->operands, &reference, strictness, &findings, &outcome);
        *shown =
            status == BE_OK && findings.terms > 0 && (findings.doubts & BE_DOUBT_PRECISION) == 0;
        status =
            status == BE_INVALID ? BE_OK : status; /* the reference cannot take so many zeros */
    }
    be_reference_destroy(&reference);
    if (status != BE_WRONG || outcome.fault == BE_FAULT_NONE) {
        return status;
    }
    bench->reply->outcome.fault = outcome.fault;
    be_fail(BE_WRONG, "on inputs that are mostly zeros, %s", be_last_error());
    return outcome.fault == BE_FAULT_PRECISION
               ? blame_precision(bench, "short numbers come out right, so it has")
               : BE_WRONG;
}

be_status be_confirm(be_bench *bench) {
    const unsigned doubts = bench->findings.doubts & ~(unsigned)BE_DOUBT_WIDENED;
    if (doubts != bench->findings.doubts && bench->request->thorough &&
        be_guess_operations(&bench->operands) > MOST_OPERATIONS_THAT_SHOW_PRECISION) {
        bench->reply->outcome.unproven = BE_UNPROVEN_PRECISION;
    }
    const bool is_provisional = doubts & (BE_DOUBT_BEYOND_TIGHT | BE_DOUBT_BEYOND_NEAR);
    if (!has_further_passes(bench) || !(is_provisional || (bench->request->thorough && doubts))) {
        return BE_OK;
    }
    bool terms_shown = !is_provisional && !(doubts & BE_DOUBT_ANY_TERM);
    bool precision_shown = !is_provisional && !(doubts & BE_DOUBT_PRECISION);
    bool settled = false;
    BE_TRY(be_try_quarters(bench, &settled));
    if (settled) {
        terms_shown = true;
        BE_TRY(precision_shown ? BE_OK : try_sparse(bench, &precision_shown));
    } else {
        BE_TRY(be_try_ends(bench));
        BE_TRY(doubts & BE_DOUBT_BEYOND_NEAR ? be_verify_strictly(bench) : BE_OK);
    }
    bench->reply->outcome.unproven |= (terms_shown ? 0U : BE_UNPROVEN_TERMS) |
                                      (precision_shown ? 0U : BE_UNPROVEN_PRECISION) |
                                      (is_provisional ? BE_UNPROVEN_ERROR : 0U);
    return BE_OK;
}

be_status be_explain_small_errors(be_bench *bench) {
    char found[BE_MAX_TEXT];
    snprintf(found, sizeof found, "%s", be_last_error());
    bool settled = false;
    const bool can_try = has_further_passes(bench) && be_has_room_to_tabulate(&bench->operands);
    const be_status status = can_try ? be_try_quarters(bench, &settled) : BE_OK;
    if (status == BE_WRONG) {
        bench->reply->outcome.fault = BE_FAULT_VALUE;
        return be_fail(BE_WRONG, "%s", found);
    }
    BE_TRY(status);
    be_fail(BE_WRONG, "%s", found);
    if (settled) {
        return blame_precision(bench, "short numbers come out right, so it has");
    }
    blame_precision(bench, "all are close, as if computed in");
    return has_further_passes(bench)
               ? be_fail(BE_WRONG,
                         "%s. If the formula itself loses digits, as exp, log and "
                         "differences can, see `magnitude` and `tolerance` in the manual",
                         be_last_error())
               : BE_WRONG;
}
