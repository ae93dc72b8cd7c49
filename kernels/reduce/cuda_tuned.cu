// The sum in one launch. A grid sized to the card walks over the array, and each thread has 64
// bytes on their way at a time. The block that finishes last adds the blocks' sums, in their order,
// so the result is the same in every call.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../block_scan.cuh"
#include "../last_block.cuh"
#include "../launch.cuh"
#include "../share.cuh"

constexpr unsigned THREADS = 256;
constexpr unsigned BLOCKS_PER_MULTIPROCESSOR = 8;
constexpr size_t MOST_SPANS_ALONE = 4; // one block adds these sooner than several can meet
using Terms = Share<be_real, 4, THREADS>;

// `sums` has one element for each block.
static __global__ void __launch_bounds__(THREADS)
    add(const be_real *x, size_t n, be_real *sum, unsigned *finished, be_real *sums) {
    be_real own = 0;
    for (size_t span = blockIdx.x * Terms::SPAN; span < n; span += gridDim.x * Terms::SPAN) {
        const Terms terms = Terms::load(x, span + threadIdx.x * Terms::WIDTH, n);
        be_real part = 0;
#pragma unroll
        for (const auto &packet : terms.at) {
#pragma unroll
            for (const be_real term : packet) {
                part += term;
            }
        }
        own += part;
    }
    const be_real of_block = block_scan<THREADS>(own).total;
    if (threadIdx.x == 0) {
        *(gridDim.x == 1 ? sum : sums + blockIdx.x) = of_block;
    }
    if (gridDim.x > 1 && is_last_block(finished)) {
        own = 0;
        for (unsigned block = threadIdx.x; block < gridDim.x; block += THREADS) {
            own += __ldcg(sums + block);
        }
        const be_real of_grid = block_scan<THREADS>(own).total;
        if (threadIdx.x == 0) {
            *sum = of_grid;
        }
    }
}

static unsigned blocks(const be_call *call) {
    const size_t spans = ceil_div(call->dims[0], Terms::SPAN);
    return spans <= MOST_SPANS_ALONE ? 1 : blocks_to_fill(spans, BLOCKS_PER_MULTIPROCESSOR);
}

// The count of finished blocks has the first element's place, and their sums follow.
static size_t workspace_bytes(const be_call *call) {
    return (1 + size_t{blocks(call)}) * sizeof(be_real);
}

static be_status setup(const be_call *call, void **) {
    return BE_CUDA_STATUS(cudaMemsetAsync(call->workspace, 0, sizeof(unsigned)));
}

static be_status run(const be_call *call) {
    add<<<blocks(call), THREADS>>>(static_cast<const be_real *>(call->operands[0]), call->dims[0],
                                   static_cast<be_real *>(call->operands[1]),
                                   static_cast<unsigned *>(call->workspace),
                                   static_cast<be_real *>(call->workspace) + 1);
    return launched();
}

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "reduce",
             .summary = "16-byte loads, in one launch",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .any_real = true},
    BE_CODE(.workspace_bytes = workspace_bytes, .setup = setup, .run = run),
};
