// Two things hold a thread for each row back: rows of unequal length, and scattered reads of x.
//
//   tuned/merge.cuh   gives every thread the same work, by Merrill and Garland's merge path
//   tuned/panels.cuh  works on a copy of the entries, in the order of their columns
//
// As in OSKI (Vuduc, Demmel and Yelick, 2005), the faster format is found by trying. Both use
// atomics, so the last digits of a sum may differ between calls.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include <optional>

#include "../trial.cuh"
#include "tuned/merge.cuh"
#include "tuned/panels.cuh"

namespace {

enum class Format { AUTO, ROWS, PANELS }; // the words of the parameter

// With fewer, a call is too short for the host to time.
constexpr size_t LEAST_TRIED_ENTRIES = size_t{1} << 22;

struct Formats {
    std::optional<Merge> merge;
    std::optional<Panels> panels;
};

Formats candidates(const be_call *call, Carving &memory) {
    const csr_product a = product_of(call);
    const auto format = static_cast<Format>(call->params[0].x);
    Formats formats;
    if (format != Format::PANELS) {
        formats.merge.emplace(a, memory);
    }
    if (format == Format::PANELS || (format == Format::AUTO && a.nonzeros >= LEAST_TRIED_ENTRIES)) {
        formats.panels.emplace(a, memory);
    }
    return formats;
}

be_status applies(const be_call *call) {
    return grid_fits(Merge::count_tiles(product_of(call)));
}

size_t workspace_bytes(const be_call *call) {
    Carving memory;
    candidates(call, memory);
    return memory.used_bytes;
}

be_status drop_panels_if_slower(csr_product a, Formats *formats) {
    double merge_s = 0;
    double panels_s = 0;
    BE_TRY(time_calls([&] { return multiply(a, *formats->merge); }, &merge_s));
    BE_TRY(time_calls([&] { return multiply(a, *formats->panels); }, &panels_s));
    if (merge_s <= panels_s) {
        formats->panels.reset();
    }
    return BE_OK;
}

be_status setup(const be_call *call, void **state) {
    const csr_product a = product_of(call);
    Carving memory = {call->workspace};
    Formats formats = candidates(call, memory);
    if (formats.merge) {
        BE_TRY(prepare(a, *formats.merge));
    }
    if (formats.panels) {
        BE_TRY(prepare(a, &*formats.panels));
    }
    if (formats.merge && formats.panels) {
        BE_TRY(drop_panels_if_slower(a, &formats));
    }
    *state = new Formats(formats);
    return BE_OK;
}

be_status run(const be_call *call) {
    const Formats &formats = *static_cast<const Formats *>(call->state);
    return formats.panels ? multiply(product_of(call), *formats.panels)
                          : multiply(product_of(call), *formats.merge);
}

void teardown(void *state) {
    delete static_cast<Formats *>(state);
}

} // namespace

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "spmv",
             .summary = "equal shares, and scattered entries in the order of their columns",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .params = "format=auto|rows|panels",
             .any_real = true},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .setup = setup, .run = run,
            .teardown = teardown),
};
