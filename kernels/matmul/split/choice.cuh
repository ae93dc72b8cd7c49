// Which tensor instructions cuda_split takes for a shape, and by which schedule. The estimates are
// nanoseconds on an H100, like those of tuned/choice.cuh, so that the two can be compared.
#pragma once

#include <cstring>
#include <optional>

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
            is_for_data_centres ? 1 : (is_geforce ? 4.0 : 2.0)}; // Hopper's mma.sync is not at peak
}

const TensorCores &tensor_cores() {
    static const TensorCores found = find_tensor_cores();
    return found;
}

struct SplitChoice {
    bool by_wgmma = false;
    bool is_forced = false;
    Schedule schedule = {};
    double ns = INFINITY;
};

constexpr double SPLIT_START_NS = 8500, SPLIT_NS_PER_ELEMENT = 0.003;
constexpr double SPLIT_NS_PER_K = 1.7; // few blocks share a row or a column, however long it is
constexpr double STORE_NS_PER_ELEMENT = 0.0004, UNALIGNED_STORE_NS = 1500;
constexpr double WGMMA_STEP_NS = 1000, MMA_STEP_NS = 2000; // for one panel of B
constexpr double JOB_OVERHEAD_IN_STEPS = 3;
constexpr double CUT_NS = 2000, CUT_NS_PER_ELEMENT = 0.001;

double split_ns(Problem p, bool by_wgmma, Schedule s, unsigned processors) {
    const double panel_ns = (by_wgmma ? WGMMA_STEP_NS : MMA_STEP_NS * tensor_cores().mma_slowness) *
                            (ceil_div(ceil_div(p.k, Halves::STEP), s.cuts) + JOB_OVERHEAD_IN_STEPS);
    const double panels_in_narrow_tile = by_wgmma ? 1.1 : 2;
    const size_t wide_waves = ceil_div(size_t{s.rows} * s.wide_columns * s.cuts, processors);
    const size_t narrow_waves = ceil_div(s.jobs(), processors) - wide_waves;
    return SPLIT_START_NS + SPLIT_NS_PER_ELEMENT * (p.m + p.n) * p.k + SPLIT_NS_PER_K * p.k +
           STORE_NS_PER_ELEMENT * p.m * p.n + (p.n % 4 == 0 ? 0 : UNALIGNED_STORE_NS) +
           panel_ns * (2 * wide_waves + panels_in_narrow_tile * narrow_waves) +
           (s.cuts > 1 ? CUT_NS + CUT_NS_PER_ELEMENT * (s.cuts + 1) * p.m * p.n : 0);
}

// Wide tiles move less data, but narrow ones spread a small C over more multiprocessors.
SplitChoice choose_split(Problem p, Path path) {
    const unsigned processors = this_card().processors;
    const bool by_wgmma = tensor_cores().has_wgmma && path != Path::MMA;
    const auto rows = static_cast<unsigned>(ceil_div(p.m, PANEL_WIDTH));
    const auto columns = static_cast<unsigned>(ceil_div(p.n, PANEL_WIDTH));
    SplitChoice best;
    for (const unsigned wide : {columns / 2, 0U}) {
        const size_t tiles = size_t{rows} * (columns - wide);
        const size_t most_cuts = std::min(2 * processors / tiles, p.k / (2 * Halves::STEP));
        for (unsigned cuts = 1; cuts == 1 || cuts <= most_cuts; cuts++) {
            const Schedule schedule = {rows, wide, columns - 2 * wide, cuts};
            const double ns = split_ns(p, by_wgmma, schedule, processors);
            best = ns < best.ns ? SplitChoice{by_wgmma, path != Path::AUTO, schedule, ns} : best;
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

// Nothing, where the shape is left to cuda_tuned.
std::optional<SplitChoice> wanted_split(Problem p, Path path) {
    if (path != Path::AUTO) {
        return choose_split(p, path);
    }
    const double plain_ns = choose(p, {}).ns;
    if (p.k < SHORTEST_SPLIT_K || plain_ns <= SPLIT_START_NS) {
        return std::nullopt;
    }
    const SplitChoice choice = choose_split(p, path);
    return choice.ns < plain_ns ? std::optional(choice) : std::nullopt;
}

} // namespace
