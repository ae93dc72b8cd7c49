// The radix sort of CUB, which is Onesweep (Adinets and Merrill, 2022), in the form that leaves its
// input as it is. The type of its count sets that of its offsets, and which is faster depends on
// the size and the card. So set-up times both.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../cub.cuh"
#include "../trial.cuh"

#include <cub/device/device_radix_sort.cuh>

template <typename Count>
static cudaError_t sort(const be_call *call, void *storage, size_t &storage_bytes) {
    constexpr int KEY_BITS = 32;
    return cub::DeviceRadixSort::SortKeys(
        storage, storage_bytes, static_cast<const uint32_t *>(call->operands[0]),
        static_cast<uint32_t *>(call->operands[1]), static_cast<Count>(call->dims[0]), 0, KEY_BITS,
        stream_of(call));
}

struct Way {
    CubCall *sort;
    size_t storage_bytes;

    be_status run(const be_call *call) const {
        size_t bytes = storage_bytes;
        return BE_CUDA_STATUS(sort(call, call->workspace, bytes));
    }
};

template <typename Count> static Way way(const be_call *call) {
    return {sort<Count>, cub_workspace_bytes<sort<Count>>(call)};
}

static bool fits_32_bits(const be_call *call) {
    return call->dims[0] <= UINT32_MAX;
}

static size_t workspace_bytes(const be_call *call) {
    return std::max(way<uint64_t>(call).storage_bytes,
                    fits_32_bits(call) ? way<uint32_t>(call).storage_bytes : 0);
}

static be_status setup(const be_call *call, void **state) {
    Way best = way<uint64_t>(call);
    if (fits_32_bits(call)) {
        const Way narrow = way<uint32_t>(call);
        double wide_s = 0;
        double narrow_s = 0;
        BE_TRY(time_calls([&] { return best.run(call); }, &wide_s));
        BE_TRY(time_calls([&] { return narrow.run(call); }, &narrow_s, wide_s));
        best = narrow_s < wide_s ? narrow : best;
    }
    *state = new Way(best);
    return BE_OK;
}

static be_status run(const be_call *call) {
    return static_cast<const Way *>(call->state)->run(call);
}

static void teardown(void *state) {
    delete static_cast<Way *>(state);
}

#endif

BE_VARIANT = {
    .info = {.name = "cub",
             .workload = "sort",
             .summary = "cub::DeviceRadixSort::SortKeys, with its faster offsets",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_EXACT},
    BE_CODE(.workspace_bytes = workspace_bytes, .setup = setup, .run = run, .teardown = teardown),
};
