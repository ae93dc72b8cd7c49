/* Plain loops on one thread, row by row. */
#include "matmul/row.h"

static be_status run(const be_call *call) {
    for (size_t i = 0; i < call->dims[0]; i++) {
        multiply_row(call, i);
    }
    return BE_OK;
}

BE_VARIANT = {
    .info = {.name = "serial",
             .workload = "matmul",
             .summary = "plain loops in a cache-friendly order",
             .backend = BE_BACKEND_OPENMP,
             .precision = BE_FP32},
    .run = run,
};
