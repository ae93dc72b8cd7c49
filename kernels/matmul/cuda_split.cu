// Matmul with FP32 accuracy on the FP16 tensor cores, which are some 15 times faster than the FP32
// units that limit cuda_tuned. After Ootomo and Yokota (arXiv:2203.03341), each element is written
// as the sum of two FP16 numbers, hi + lo, and A B as Ahi Bhi + Alo Bhi + Ahi Blo.
//
//   split/prepare.cuh    scales and splits A and B into the workspace
//   split/multiply.cuh   forms the three products
//   split/repair.cuh     redoes in plain FP32 any tile whose inputs the split cannot hold
//
// It uses instructions that only Hopper has, and is compiled for sm_90a alone.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "split/product.cuh"

enum Path : size_t { AUTO, TENSOR };

static bool uses_tensor_cores(const be_call *call) {
    return call->params[0].x == TENSOR || call->dims[2] >= SHORTEST_SPLIT_K;
}

static be_status applies(const be_call *call) {
    const int major = device_attribute(cudaDevAttrComputeCapabilityMajor);
    const int minor = device_attribute(cudaDevAttrComputeCapabilityMinor);
    if (major != 9 || minor != 0) {
        return be_fail(BE_UNSUPPORTED, "needs a Hopper card (compute capability 9.0), not %d.%d",
                       major, minor);
    }
    return split_applies(problem_of(call));
}

static size_t workspace_bytes(const be_call *call) {
    return uses_tensor_cores(call) ? split_workspace_bytes(problem_of(call)) : 0;
}

static be_status run(const be_call *call) {
    const Problem p = problem_of(call);
    return uses_tensor_cores(call)
               ? split_product(p, call->workspace)
               : launch_plan<RepairShape>(p, whole_tiles<RepairShape>(p), nullptr);
}

#endif

BE_VARIANT = {
    .info = {.name = "cuda_split",
             .workload = "matmul",
             .summary = "FP32 accuracy on tensor cores, from operands split in two FP16 halves",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .unit = BE_UNIT_TENSOR_SPLIT,
             .params = "path=auto|tensor",
             .arch = "90a"},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .run = run),
};
