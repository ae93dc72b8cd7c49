// Matmul as fast as the FP32 units go, or for doubles the FP64 tensor cores. cuda_tiled loads two
// values from shared memory for every multiply-add, and stops to wait for each tile. Here a thread
// keeps up to 128 sums in registers, so a value that it loads is used 8 or 16 times, and the next
// tile arrives in the background.
//
//   tuned/choice.cuh   lists the likeliest of tuned/tilings.cuh, for set-up to time
//   tuned/plan.cuh     the kernels, and how k is cut when tiles alone would leave the card idle
//   tuned/tile.cuh     one block's work on one tile of C
//   tuned/patch_*.cuh  one thread's part of that, for each type
//   tuned/loader.cuh   its copies to shared memory
//   tuned/narrow.cuh   a block's work where m, n or k is short
//   tuned/direct.cuh   a block's work where A or B is a vector
//   tuned/strips.cuh   a kernel without tiles, for a very short k
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../trial.cuh"
#include "tuned/product.cuh"

namespace {

TunedOptions options_of(const be_call *call) {
    return {static_cast<Tile>(call->params[0].x), static_cast<Cutting>(call->params[1].x),
            static_cast<Choosing>(call->params[2].x)};
}

be_status applies(const be_call *call) {
    return tuned_applies(problem_of(call), options_of(call));
}

size_t workspace_bytes(const be_call *call) {
    size_t most_bytes = 0;
    for (const Choice &choice : short_list(problem_of(call), options_of(call))) {
        most_bytes = std::max(most_bytes, choice.partial_bytes());
    }
    return most_bytes;
}

be_status multiply(const be_call *call, const Choice &choice) {
    return tuned_product(problem_of(call), call->workspace, choice);
}

be_status setup(const be_call *call, void **state) {
    return keep_fastest(short_list(problem_of(call), options_of(call)), multiply, call, state);
}

be_status run(const be_call *call) {
    return multiply(call, *static_cast<const Choice *>(call->state));
}

void teardown(void *state) {
    delete static_cast<Choice *>(state);
}

} // namespace

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "matmul",
             .summary = "register and warp tiles, pipelined copies; floats on the FP32 units",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .params =
                 "tile=auto|large|medium|small|shallow|shallowest|square|smallest|flat|"
                 "tall|large_96|medium_96|square_48|narrow_16x128_shallow|"
                 "narrow_64x32_shallow|narrow_128x32|narrow_128x16|narrow_64x16|"
                 "narrow_64x8|narrow_32x16|narrow_32x32|narrow_32x64|narrow_8x64|narrow_16x16|"
                 "narrow_16x32|narrow_16x64|narrow_40x64|direct_2x1|direct_4x1|direct_8x1|"
                 "direct_4x4|direct_1x8|direct_1x32|direct_1x128|direct_4x32|direct_4x128|"
                 "strip_2|strip_8 "
                 "cut=auto|never|always choice=auto|rule",
             .any_real = true},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .setup = setup, .run = run,
            .teardown = teardown),
};
