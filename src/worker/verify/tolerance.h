/* How far an element may be from its reference. docs/method.md gives the reasoning. */
#ifndef BE_WORKER_TOLERANCE_H
#define BE_WORKER_TOLERANCE_H

#include "breakeven_variant.h"
#include "model/types.h"

/* An error up to this share of a result's typical size, or of its change, looks like rounding. */
#define BE_ROUNDING_LIKE 0x1p-5

/* For the loops over all elements, where fmax would be a call. */
static inline double be_larger(double a, double b) {
    return a > b ? a : b;
}

/* What one output is held to. */
typedef struct {
    be_precision claim;
    bool has_exact_pass;  /* the workload's own */
    double fixed;         /* the sweep's explicit tolerance, in the output's units; or NAN */
    double least_size;    /* a smaller element is allowed the error of one this large */
    double guessed_terms; /* where the workload does not count them */
    double term_size;     /* if not 0, most terms are zero, and the others are about this large */
    /* If not 0, an element whose terms the workload does not count has been through this many
     * operations, each of which may have rounded it. */
    double operations;
} be_standard;

/* From strict to lenient. They differ only for sums. */
typedef enum {
    BE_TIGHT, /* rounding errors that fall either way */
    BE_NEAR,  /* and those that pile up in one direction, as in a long sum of positive terms */
    BE_LOOSE, /* any order of summation at all */
    BE_LENIENCIES
} be_leniency;

typedef struct {
    double error[BE_LENIENCIES];
    double magnitude, terms; /* with the blanks filled in; terms is 0 unless it is a sum */
} be_allowance;

/* `scale` is what the errors of the standard's `operations` follow. */
be_allowance be_allow(const be_standard *standard, const be_type_info *type, be_expected expected,
                      double scale);

/* The rounding error of the arithmetic that adds up, and of the format that inputs may be cut to.
 */
double be_sum_roundoff(be_precision claim, const be_type_info *type);
double be_input_roundoff(be_precision claim, const be_type_info *type);
/* The error of storing a number of this size in the type, however small it is. */
double be_storage_error(const be_type_info *type, double size);

#endif
