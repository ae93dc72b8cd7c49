// cuda_split's product on the tensor cores: its workspace and its launches.
#pragma once

#include <algorithm>

#include "../tuned/plan.cuh"
#include "multiply.cuh"
#include "prepare.cuh"
#include "repair.cuh"

namespace {

// The split costs a few roundings whatever k is, while the error of plain FP32 grows with k. Below
// this, plain FP32 can be the more accurate.
constexpr size_t SHORTEST_SPLIT_K = 256;
constexpr size_t LONGEST_SIDE = size_t{1} << 30;

struct Launch {
    size_t blocks;
    unsigned threads;
    unsigned shared_bytes = 0;
    unsigned cluster = 1;
    bool overlaps = true; // may start before the previous kernel has ended
};

template <typename... Arguments>
be_status launch(void (*kernel)(Arguments...), Launch shape, Arguments... arguments) {
    cudaLaunchAttribute attributes[2] = {};
    attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attributes[0].val.programmaticStreamSerializationAllowed = shape.overlaps;
    attributes[1].id = cudaLaunchAttributeClusterDimension;
    attributes[1].val.clusterDim = {shape.cluster, 1, 1};
    cudaLaunchConfig_t config = {};
    config.gridDim = static_cast<unsigned>(shape.blocks);
    config.blockDim = shape.threads;
    config.dynamicSmemBytes = shape.shared_bytes;
    config.attrs = attributes;
    config.numAttrs = shape.cluster > 1 ? 2 : 1;
    BE_TRY(allow_shared_bytes(kernel, shape.shared_bytes));
    return BE_CUDA_STATUS(cudaLaunchKernelEx(&config, kernel, arguments...));
}

be_status launch_multiply(Problem p, SplitOperand a, SplitOperand b) {
    const unsigned processors = device_attribute(cudaDevAttrMultiProcessorCount);
    const unsigned a_panels = static_cast<unsigned>(ceil_div(p.m, PANEL_WIDTH));
    const unsigned b_panels = static_cast<unsigned>(ceil_div(p.n, PANEL_WIDTH));
    // Wide tiles move less data, but narrow ones spread a small C over more multiprocessors.
    const unsigned wide_columns = a_panels * b_panels > processors ? b_panels / 2 : 0;
    const Schedule schedule = {a_panels, wide_columns, b_panels - 2 * wide_columns};
    const unsigned blocks = std::min(schedule.tiles(), processors);
    return launch(multiply_halves, {blocks, MULTIPLY_THREADS, Rings::BYTES}, p, a, b, schedule);
}

size_t repair_blocks(Problem p) {
    return ceil_div(p.m, PANEL_WIDTH) * ceil_div(p.n, PANEL_WIDTH);
}

// A build for other cards has the kernels too, but they are empty.
be_status split_applies(Problem p) {
    int is_for_hopper = 0;
    BE_CUDA_TRY(cudaMemcpyFromSymbol(&is_for_hopper, IS_FOR_HOPPER, sizeof is_for_hopper));
    if (is_for_hopper == 0) {
        return be_fail(BE_UNSUPPORTED, "needs a Hopper card (compute capability 9.0)");
    }
    if (std::max({p.m, p.n, p.k}) > LONGEST_SIDE) {
        return be_fail(BE_UNSUPPORTED, "a dimension is over the limit of %zu", LONGEST_SIDE);
    }
    return grid_fits(repair_blocks(p));
}

size_t split_workspace_bytes(Problem p) {
    return split_operand_bytes(p.m, p.k) + split_operand_bytes(p.n, p.k);
}

// With `has_b`, the workspace still holds this B from the last product.
be_status split_product(Problem p, void *workspace, bool has_b = false) {
    char *memory = static_cast<char *>(workspace);
    const SplitOperand b = split_operand_at(memory, p.n, p.k);
    const SplitOperand a = split_operand_at(memory + split_operand_bytes(p.n, p.k), p.m, p.k);
    const bool a_aligned = p.k % 4 == 0;
    const bool b_aligned = p.n % 4 == 0;

    Launch rows = {p.m, ROW_THREADS};
    rows.overlaps = false;
    BE_TRY(launch(a_aligned ? split_rows<true> : split_rows<false>, rows, p, a));
    if (!has_b) {
        Launch strips = {ceil_div(p.n, STRIP_COLUMNS) * STRIP_BLOCKS, STRIP_THREADS};
        strips.cluster = STRIP_BLOCKS;
        BE_TRY(launch(b_aligned ? split_columns<true> : split_columns<false>, strips, p, b));
    }
    BE_TRY(launch_multiply(p, a, b));
    return launch<Problem, const Summary *, const Summary *>(
        b_aligned ? repair<true> : repair<false>,
        {repair_blocks(p), RepairShape::THREADS, RepairShape::SHARED_BYTES}, p, a.summaries,
        b.summaries);
}

} // namespace
