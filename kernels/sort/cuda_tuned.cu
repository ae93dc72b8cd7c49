// A radix sort from the highest digit, after Stehle and Jacobsen (2017). It splits the keys by 8
// bits at a time until a part fits a block's shared memory, and finishes it there. Evenly spread
// keys are so moved three times, where a sort from the lowest digit moves them four times, and no
// move has to keep their order.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "tuned/few.cuh"
#include "tuned/levels.cuh"

namespace {

be_status applies(const be_call *call) {
    return call->dims[0] <= UINT32_MAX ? BE_OK
                                       : be_fail(BE_UNSUPPORTED, "it sorts fewer than 2^32 keys");
}

size_t workspace_bytes(const be_call *call) {
    Carving memory;
    Levels(call, memory);
    return memory.used_bytes;
}

be_status run(const be_call *call) {
    if (call->dims[0] <= MOST_FEW_KEYS) {
        return sort_few(static_cast<const uint32_t *>(call->operands[0]),
                        static_cast<uint32_t *>(call->operands[1]),
                        static_cast<uint32_t *>(call->workspace),
                        static_cast<unsigned>(call->dims[0]));
    }
    Carving memory = {call->workspace};
    return Levels(call, memory).sort();
}

} // namespace

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "sort",
             .summary = "a radix sort from the highest digit, finished in shared memory",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_EXACT},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .run = run),
};
