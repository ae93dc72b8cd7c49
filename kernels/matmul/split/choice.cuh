// Which tensor instructions cuda_split takes for a shape, and by which schedule. The estimates are
// in the cycles of tuned/choice.cuh, so that the two can be compared.
#pragma once

#include <cstring>

#include "../tuned/product.cuh"
#include "hopper.cuh"
#include "schedule.cuh"

namespace {

// In the order of the `path` parameter.
enum class Path : size_t { AUTO, TENSOR, MMA };

// The split costs a few roundings whatever k is, while the error of plain FP32 grows with k. Below
// this, plain FP32 can be the more accurate.
constexpr size_t SHORTEST_SPLIT_K = 256;
constexpr size_t LONGEST_SIDE = size_t{1} << 30;

struct TensorCores {
    bool has_mma, has_wgmma;
    double mma_slowness; // beside the FP32 units, where a data-centre card has 1
};

// Workstation cards have a quarter of the ratio of tensor to FP32 rate, and GeForce cards half of
// that when they add in FP32. These are NVIDIA's published peaks.
TensorCores find_tensor_cores() {
    int is_for_hopper = 0;
    int card = 0;
    cudaDeviceProp properties = {};
    cudaMemcpyFromSymbol(&is_for_hopper, IS_FOR_HOPPER, sizeof is_for_hopper);
    cudaGetDevice(&card);
    cudaGetDeviceProperties(&properties, card);
    const bool is_for_data_centres =
        properties.major == 10 || (properties.major < 10 && properties.minor == 0);
    const bool is_geforce = std::strstr(properties.name, "GeForce") != nullptr;
    return {loaded_architecture() >= 80, is_for_hopper != 0,
            is_for_data_centres ? 1 : (is_geforce ? 5.0 : 2.5)}; // Hopper's mma.sync is not at peak
}

const TensorCores &tensor_cores() {
    static const TensorCores found = find_tensor_cores();
    return found;
}

struct SplitChoice {
    bool by_wgmma = false;
    Schedule schedule = {};
    double cycles = INFINITY;
};

constexpr double SPLIT_START_CYCLES = 22000, SPLIT_CYCLES_PER_ELEMENT = 0.005;
constexpr double WGMMA_STEP_CYCLES = 1750, MMA_STEP_CYCLES = 3300; // for one panel of B
constexpr double NARROW_SLOWNESS = 1.1, JOB_OVERHEAD_IN_STEPS = 1.5;
constexpr double CUT_CYCLES = 3000, CUT_CYCLES_PER_ELEMENT = 0.002;

double split_cycles(Problem p, bool by_wgmma, Schedule s, unsigned processors) {
    const double panel_cycles =
        (by_wgmma ? WGMMA_STEP_CYCLES : MMA_STEP_CYCLES * tensor_cores().mma_slowness) *
        (ceil_div(ceil_div(p.k, Halves::STEP), s.cuts) + JOB_OVERHEAD_IN_STEPS);
    const size_t wide_waves = ceil_div(size_t{s.rows} * s.wide_columns * s.cuts, processors);
    const size_t narrow_waves = ceil_div(s.jobs(), processors) - wide_waves;
    return SPLIT_START_CYCLES + SPLIT_CYCLES_PER_ELEMENT * (p.m + p.n) * p.k +
           panel_cycles * (2 * wide_waves + NARROW_SLOWNESS * narrow_waves) +
           (s.cuts > 1 ? CUT_CYCLES + CUT_CYCLES_PER_ELEMENT * (s.cuts + 1) * p.m * p.n : 0);
}

// Wide tiles move less data, but narrow ones spread a small C over more multiprocessors.
SplitChoice choose_split(Problem p, Path path) {
    const unsigned processors = device_attribute(cudaDevAttrMultiProcessorCount);
    const bool by_wgmma = tensor_cores().has_wgmma && path != Path::MMA;
    const auto rows = static_cast<unsigned>(ceil_div(p.m, PANEL_WIDTH));
    const auto columns = static_cast<unsigned>(ceil_div(p.n, PANEL_WIDTH));
    SplitChoice best;
    for (const unsigned wide : {columns / 2, 0U}) {
        const size_t tiles = size_t{rows} * (columns - wide);
        const size_t most_cuts = std::min(2 * processors / tiles, p.k / (2 * Halves::STEP));
        for (unsigned cuts = 1; cuts == 1 || cuts <= most_cuts; cuts++) {
            const Schedule schedule = {rows, wide, columns - 2 * wide, cuts};
            const double cycles = split_cycles(p, by_wgmma, schedule, processors);
            best = cycles < best.cycles ? SplitChoice{by_wgmma, schedule, cycles} : best;
        }
    }
    return best;
}

be_status tensor_cores_apply(Problem p) {
    if (!tensor_cores().has_mma) {
        return be_fail(BE_UNSUPPORTED, "needs a card of compute capability 8.0 or later, and code "
                                       "that is built for one");
    }
    if (std::max({p.m, p.n, p.k}) > LONGEST_SIDE) {
        return be_fail(BE_UNSUPPORTED, "a dimension is over the limit of %zu", LONGEST_SIDE);
    }
    return grid_fits(ceil_div(p.m, PANEL_WIDTH) * ceil_div(p.n, PANEL_WIDTH));
}

bool takes_tensor_cores(Problem p, Path path) {
    return path != Path::AUTO ||
           (p.k >= SHORTEST_SPLIT_K && choose_split(p, path).cycles < choose(p, {}).cycles);
}

} // namespace
