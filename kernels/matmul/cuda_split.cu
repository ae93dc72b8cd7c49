// Matmul with FP32 accuracy on the 16-bit tensor cores, which are some 15 times faster than the
// FP32 units that limit cuda_tuned. After Ootomo and Yokota (arXiv:2203.03341), each element is
// written as the sum of two FP16 numbers, hi + lo, and A B as Ahi Bhi + Alo Bhi + Ahi Blo. Inputs
// of a wider range take three BF16 numbers and six products (Henry, Tang and Heinecke,
// arXiv:1904.06376). Whatever neither can hold, and any shape for which splitting does not pay,
// goes to cuda_tuned.
//
//   split/choice.cuh   weighs the shape
//   split/prepare.cuh  scales A and B, splits them in halves, and sums up each row and column
//   split/verdict.cuh  weighs those summaries
//   split/thirds.cuh   splits A and B in three, if it must
//   split/wgmma.cuh    forms the products on Hopper
//   split/mma.cuh      forms them on any card from sm_80 on
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "split/product.cuh"

static Path path_of(const be_call *call) {
    return static_cast<Path>(call->params[0].x);
}

static be_status applies(const be_call *call) {
    return split_applies(problem_of(call));
}

static size_t workspace_bytes(const be_call *call) {
    const Problem p = problem_of(call);
    const auto split = wanted_split(p, path_of(call));
    return split ? tensor_workspace_bytes(p, *split) : tuned_workspace_bytes(p);
}

static be_status run(const be_call *call) {
    const Problem p = problem_of(call);
    const auto split = wanted_split(p, path_of(call));
    return split ? tensor_product(p, call->workspace, *split) : tuned_product(p, call->workspace);
}

#endif

BE_VARIANT = {
    .info = {.name = "cuda_split",
             .workload = "matmul",
             .summary = "FP32 accuracy on tensor cores, from operands split in 16-bit parts",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .unit = BE_UNIT_TENSOR_SPLIT,
             .params = "path=auto|tensor|mma",
             .any_arch = true,
             .arch = "90a"},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .run = run),
};
