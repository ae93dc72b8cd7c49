// The histogram in one launch. A block has 32 columns of counters in shared memory, one in each
// bank, and each lane of a warp has its own. So an increment never meets a conflict, and equal
// samples cost no more than different ones.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../last_block.cuh"
#include "../launch.cuh"
#include "../share.cuh"
#include "../warp.cuh"

constexpr unsigned BYTE_VALUES = 256, WORD_BYTES = 4;
constexpr unsigned THREADS = 512;
constexpr unsigned BLOCKS_PER_MULTIPROCESSOR = 2; // their counters fill the 64 KiB of sm_75
using Words = Share<uint32_t, 4, THREADS>;

// It is all 0 before a launch, and again after it.
struct Tally {
    uint32_t counts[BYTE_VALUES];
    unsigned finished;
};

static __global__ void __launch_bounds__(THREADS, BLOCKS_PER_MULTIPROCESSOR)
    count(const uint8_t *bytes, size_t size_bytes, Tally *tally, uint32_t *counts) {
    __shared__ uint32_t columns[BYTE_VALUES][LANES];
    for (unsigned value = this_warp(); value < BYTE_VALUES; value += THREADS / LANES) {
        columns[value][this_lane()] = 0;
    }
    __syncthreads();

    const size_t n = size_bytes / WORD_BYTES;
    for (size_t span = blockIdx.x * Words::SPAN; span < n; span += gridDim.x * Words::SPAN) {
        const Words words = Words::load(reinterpret_cast<const uint32_t *>(bytes),
                                        span + threadIdx.x * Words::WIDTH, n);
#pragma unroll
        for (const auto &packet : words.at) {
#pragma unroll
            for (const uint32_t word : packet) {
#pragma unroll
                for (unsigned place = 0; place < WORD_BYTES; place++) {
                    atomicAdd(&columns[word >> 8 * place & 0xff][this_lane()], 1U);
                }
            }
        }
    }
    if (blockIdx.x == 0 && threadIdx.x < size_bytes % WORD_BYTES) {
        atomicAdd(&columns[bytes[n * WORD_BYTES + threadIdx.x]][threadIdx.x], 1U);
    }
    __syncthreads();

    const unsigned value = threadIdx.x;
    const bool has_value = value < BYTE_VALUES;
    uint32_t sum = 0;
    if (has_value) {
        for (unsigned step = 0; step < LANES; step++) {
            sum += columns[value][(value + step) % LANES];
        }
    }
    if (gridDim.x > 1) {
        if (has_value) {
            atomicAdd(&tally->counts[value], sum);
        }
        if (!is_last_block(&tally->finished)) {
            return;
        }
        sum = has_value ? atomicExch(&tally->counts[value], 0U) : 0;
    }
    if (has_value) {
        // The words past the end have been counted as zeros.
        const size_t padding = (ceil_div(n, Words::SPAN) * Words::SPAN - n) * WORD_BYTES;
        counts[value] = sum - (value == 0 ? static_cast<uint32_t>(padding) : 0);
    }
}

static size_t workspace_bytes(const be_call *) {
    return sizeof(Tally);
}

static be_status setup(const be_call *call, void **) {
    return BE_CUDA_STATUS(cudaMemsetAsync(call->workspace, 0, sizeof(Tally)));
}

static be_status run(const be_call *call) {
    const size_t spans = ceil_div(call->dims[0], Words::SPAN * WORD_BYTES);
    const unsigned blocks = blocks_to_fill(spans, BLOCKS_PER_MULTIPROCESSOR);
    count<<<blocks, THREADS>>>(static_cast<const uint8_t *>(call->operands[0]), call->dims[0],
                               static_cast<Tally *>(call->workspace),
                               static_cast<uint32_t *>(call->operands[1]));
    return launched();
}

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "histogram",
             .summary = "a column of shared counters for each lane",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_EXACT},
    BE_CODE(.workspace_bytes = workspace_bytes, .setup = setup, .run = run),
};
