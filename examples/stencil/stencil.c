/* A workload: one Jacobi step of the 2-D heat equation. Each point becomes the mean of its four
 * neighbours. The input has a halo, one point wide, on every side. */
#include <breakeven_workload.h>
#include <math.h>

static double flops(const size_t *dims) {
    return 4 * (double)dims[0] * (double)dims[1];
}

static be_expected element(const be_problem *problem, size_t operand, size_t index) {
    (void)operand;
    const size_t columns = problem->dims[1];
    const size_t pitch = columns + 2;
    const float *above =
        (const float *)problem->operands[0] + index / columns * pitch + index % columns + 1;
    const double neighbours[] = {above[0], above[pitch - 1], above[pitch + 1], above[2 * pitch]};
    be_expected mean = {0};
    for (size_t i = 0; i < 4; i++) {
        mean.value += neighbours[i] / 4;
        mean.magnitude += fabs(neighbours[i]) / 4;
    }
    return mean;
}

BE_WORKLOAD = {
    .name = "stencil",
    .dims = {"rows", "columns"},
    .operands = {{"in", BE_FLOAT, BE_IN, "rows+2", "columns+2"},
                 {"out", BE_FLOAT, BE_OUT, "rows", "columns"}},
    .flops = flops,
    .element = element,
};
