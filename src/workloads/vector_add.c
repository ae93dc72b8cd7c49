/* c = a + b: one operation for twelve bytes, so memory sets the pace. */
#include <math.h>

#include "breakeven_workload.h"

static double flops(const size_t *dims) {
    return (double)dims[0];
}

static be_expected element(const be_problem *problem, size_t operand, size_t index) {
    (void)operand;
    const double a = ((const float *)problem->operands[0])[index];
    const double b = ((const float *)problem->operands[1])[index];
    return (be_expected){.value = a + b, .magnitude = fabs(a) + fabs(b)};
}

BE_WORKLOAD = {
    .name = "vector_add",
    .dims = {"n"},
    .operands = {{"a", BE_FLOAT, BE_IN, .columns = "n"},
                 {"b", BE_FLOAT, BE_IN, .columns = "n"},
                 {"c", BE_FLOAT, BE_OUT, .columns = "n"}},
    .flops = flops,
    .element = element,
};
