/* The pass over hard data, which a setting needs once for each type: at one small size, and with a
 * few steps. Code that is not meant for that size takes it at the size of each case. */
#ifndef BE_RUN_HARD_PASS_H
#define BE_RUN_HARD_PASS_H

#include "run/proof.h"

/* What the passes at small sizes have found. Zeroed, it knows nothing. */
typedef struct {
    BE_LIST(struct be_hard_verdict) known;
    be_arena arena;
} be_hard_verdicts;

/* For a case whose reply is `ok`. Leaves it so, or makes it `wrong`. */
void be_pass_hard_data(const be_prover *prover, be_hard_verdicts *verdicts, const be_case *which,
                       be_reply *reply);
void be_hard_verdicts_free(be_hard_verdicts *verdicts);

#endif
