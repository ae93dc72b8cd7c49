/* Chooses the smaller sizes, and draws the conclusion. */
#include "run/proof.h"

#include <string.h>

static const size_t MODULI[] = {1024, 128};

void be_verify_aside(const be_prover *prover, const be_setting *setting, be_size size,
                     be_reply *reply) {
    be_request request;
    if (prover->prepare(prover->context, setting, size, &request, reply)) {
        prover->ask(prover->context, setting, &request, reply);
    }
}

size_t be_shortened(size_t side, size_t modulus) {
    return side >= 2 * modulus ? modulus + side % modulus : side;
}

static bool shrink(const be_workload *workload, size_t modulus, be_size *size) {
    bool changed = false;
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        changed |= be_shortened(size->dims[i], modulus) != size->dims[i];
        size->dims[i] = be_shortened(size->dims[i], modulus);
    }
    size->shaped = false;
    return changed;
}

static void refuse(be_reply *reply, be_fault fault, const char *reason) {
    be_fail(BE_WRONG, "%s. If that is as it should be, give it a `tolerance`", reason);
    be_reply_set(reply, BE_CASE_WRONG, be_last_error());
    reply->outcome.fault = fault;
}

/* A large error may be due to the order of the sums, but only if both are shown. */
static unsigned left_to_show(const be_outcome *outcome) {
    const unsigned doubts = outcome->doubts;
    const unsigned needed =
        (doubts & (BE_DOUBT_LARGE_ERROR | BE_DOUBT_ANY_TERM) ? BE_SHOWN_TERMS : 0U) |
        (doubts & (BE_DOUBT_LARGE_ERROR | BE_DOUBT_PRECISION) ? BE_SHOWN_PRECISION : 0U);
    return needed & ~(unsigned)outcome->shown;
}

void be_prove_at_smaller_size(const be_prover *prover, const be_setting *setting,
                              const be_size *size, be_reply *reply) {
    const be_plan *plan = prover->plan;
    const bool has_large_error = reply->outcome.doubts & BE_DOUBT_LARGE_ERROR;
    const bool can_shrink = plan->data.items[size->data].path == NULL;
    unsigned open = left_to_show(&reply->outcome);
    if (open == 0) {
        return;
    }
    be_arena arena = {0};
    be_reply *answer = be_arena_allocate(&arena, 1, sizeof *answer);
    be_size smaller = *size;
    for (size_t i = 0; i < BE_COUNT(MODULI) && open != 0 && can_shrink; i++) {
        if (!shrink(plan->workload, MODULI[i], &smaller)) {
            continue;
        }
        be_verify_aside(prover, setting, smaller, answer);
        const be_outcome *seen = &answer->outcome;
        /* Code that is not meant for that size fails grossly, which says nothing of its precision.
         */
        if (be_case_failed(seen->status) && seen->fault != BE_FAULT_REFERENCE &&
            ((open & BE_SHOWN_TERMS) || seen->fault == BE_FAULT_PRECISION)) {
            refuse(reply, seen->fault,
                   be_arena_format(&arena,
                                   "its sums are too long here for the tolerance to show every "
                                   "fault, and at the size %s it fails: %s",
                                   be_size_text(&arena, plan->workload, smaller.dims),
                                   answer->text));
            break;
        }
        open &= seen->status == BE_CASE_OK ? left_to_show(seen) : open;
    }
    if (reply->outcome.status == BE_CASE_OK && open != 0 && has_large_error) {
        refuse(reply, BE_FAULT_VALUE,
               be_arena_format(&arena,
                               "its error is %.2g. The order of its sums could explain that, but "
                               "so could a fault, and no inputs or size tell the two apart",
                               reply->outcome.error));
    }
    be_arena_free(&arena);
}
