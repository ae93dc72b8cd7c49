/* Compares downloaded outputs with what they should be. A mismatch is BE_WRONG, with the first bad
 * index and how many, and sets the outcome's fault. */
#ifndef BE_WORKER_COMPARE_H
#define BE_WORKER_COMPARE_H

#include "worker/reference.h"

/* For the random inputs. Also sets the outcome's error. */
be_status be_compare_rounded(const be_operands *operands, const be_reference *reference,
                             be_precision claim, be_outcome *outcome);

/* For the exact inputs. */
be_status be_compare_exact(const be_operands *operands, be_outcome *outcome);

#endif
