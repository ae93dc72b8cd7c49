/* A workload: the dot product in double precision. */
#include <breakeven_workload.h>
#include <math.h>

static double flops(const size_t *dims) {
    return 2 * (double)dims[0];
}

/* A reference has to be more exact than what it judges, hence long double. */
static void reference(const be_problem *problem, be_expected *const *expected) {
    const double *x = problem->operands[0];
    const double *y = problem->operands[1];
    long double sum = 0;
    long double magnitude = 0;
    for (size_t i = 0; i < problem->dims[0]; i++) {
        const long double term = (long double)x[i] * y[i];
        sum += term;
        magnitude += fabsl(term);
    }
    expected[2][0] = (be_expected){(double)sum, (double)magnitude, (double)problem->dims[0]};
}

BE_WORKLOAD = {
    .name = "dot",
    .dims = {"n"},
    .operands = {{"x", BE_DOUBLE, BE_IN, .columns = "n"},
                 {"y", BE_DOUBLE, BE_IN, .columns = "n"},
                 {"result", BE_DOUBLE, BE_OUT}},
    .flops = flops,
    .reference = reference,
};
