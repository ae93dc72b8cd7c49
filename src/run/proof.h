/* A long sum that no inputs make exact has a tolerance that could hide a lost term. Such a variant
 * must also be right at a smaller size, where the tolerance cannot. */
#ifndef BE_RUN_PROOF_H
#define BE_RUN_PROOF_H

#include "model/plan.h"

typedef struct {
    const be_plan *plan;
    /* Makes a request to verify the setting at a size that is not the plan's. False, with the
     * reply, if there can be none. */
    bool (*prepare)(void *context, const be_setting *setting, be_size size, be_request *request,
                    be_reply *refusal);
    void (*ask)(void *context, const be_setting *setting, const be_request *request,
                be_reply *reply);
    void *context;
} be_prover;

void be_verify_aside(const be_prover *prover, const be_setting *setting, be_size size,
                     be_reply *reply);

/* Cuts a long side to the modulus plus its remainder. It then has the same kind of tail as before,
 * and suits code that takes only multiples or powers of two. */
size_t be_shortened(size_t side, size_t modulus);

/* For a reply that is `ok`: the verdict on its doubts. Leaves it so, or makes it `wrong`. */
void be_prove_at_smaller_size(const be_prover *prover, const be_setting *setting,
                              const be_size *size, be_reply *reply);

#endif
