/* Compares downloaded outputs with what they should be. A mismatch is BE_WRONG, with the first bad
 * index and how many, and sets the outcome's fault. */
#ifndef BE_WORKER_COMPARE_H
#define BE_WORKER_COMPARE_H

#include "worker/reference.h"
#include "worker/tolerance.h"

/* What a comparison that passed has left open. */
typedef enum {
    BE_DOUBT_BEYOND_TIGHT = 1, /* some error is over that tolerance */
    BE_DOUBT_BEYOND_NEAR = 2,  /* or over that one, or the whole is about as far off as zero is */
    BE_DOUBT_SMALL_TERM = 4,   /* the tight tolerance could hide the loss of a small term */
    BE_DOUBT_ANY_TERM = 8,     /* or of an ordinary one */
    BE_DOUBT_PRECISION = 16,   /* or inputs that were cut to the next lower precision */
    BE_DOUBT_WIDENED = 32      /* it passed only as a long chain of operations may */
} be_doubt;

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
