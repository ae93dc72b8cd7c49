/* Compares downloaded outputs with what they should be. A mismatch is BE_WRONG, with the first bad
 * index and how many, and sets the outcome's fault. */
#ifndef BE_WORKER_COMPARE_H
#define BE_WORKER_COMPARE_H

#include "worker/verify/reference.h"
#include "worker/verify/tolerance.h"

typedef struct {
    unsigned doubts;
    double terms, term_size; /* the means over the elements that are sums */
} be_findings;

typedef struct {
    be_precision claim;
    double tolerance; /* the sweep's, or NAN */
    be_leniency leniency;
    double term_size; /* as in be_standard */
    bool as_a_whole;  /* every element may have the error of the largest */
    bool widened;     /* by the operations that an element goes through, and by its scale */
} be_strictness;

/* For inputs on which the arithmetic rounds. Also sets the outcome's error. */
be_status be_compare_rounded(const be_operands *operands, const be_reference *reference,
                             be_strictness strictness, be_findings *findings, be_outcome *outcome);

/* For the workload's own exact inputs. */
be_status be_compare_exact(const be_operands *operands, be_outcome *outcome);

#endif
