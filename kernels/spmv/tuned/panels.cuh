// For scattered columns, where each read of x would fetch a piece of a cache line for one number.
// A block takes a panel: as many rows as have room for their sums in shared memory. Set-up copies
// its entries in the order of their columns, so that a warp reads a few neighbouring lines of x.
// The products then come in no order of rows, and are added by atomics.
// The columns of 32 entries mostly lie close together, and are then read as offsets of 16 bits.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "../../block_scan.cuh"
#include "parts.cuh"

namespace {

constexpr int PANEL_THREADS = 1024, PANEL_LOADS = 4;
constexpr size_t MOST_PANEL_BYTES = 192 << 10; // the rest of the L1 cache takes the loads
constexpr unsigned BUCKET_ENTRIES = 8;

// A place between two entries. The rows before `row` have ended there.
struct Place {
    size_t row, entry;

    // A long row gets several slots for its sum, so that threads seldom want the same one.
    static constexpr size_t SLOT_ENTRIES = 256;
    __host__ __device__ size_t slot() const {
        return row + entry / SLOT_ENTRIES;
    }
};

struct alignas(4) Indices {
    uint16_t slot;   // counted from the panel's first
    uint16_t offset; // of the column from its line's base
};

struct Panels {
    size_t most_slots; // of one panel
    Parts parts;
    size_t *first_entries; // one more than there are panels
    unsigned *buckets;     // for sorting
    int32_t *columns;
    be_real *values;
    Indices *indices;
    int32_t *bases; // the least column in each line of 32 entries, or TOO_FAR_APART

    Panels(csr_product a, Carving &memory)
        : most_slots(slots_that_fit()), parts(count_panels(a), memory),
          first_entries(memory.take<size_t>(parts.count + 1)),
          buckets(memory.take<unsigned>(a.nonzeros / BUCKET_ENTRIES + parts.count)),
          columns(memory.take<int32_t>(a.nonzeros)), values(memory.take<be_real>(a.nonzeros)),
          indices(memory.take<Indices>(a.nonzeros)),
          bases(memory.take<int32_t>(ceil_div(a.nonzeros, LANES))) {}

    static size_t slots_that_fit() {
        const size_t limit_bytes = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
        return std::min(limit_bytes, MOST_PANEL_BYTES) / sizeof(be_real);
    }

    // Whole waves, with a quarter of the slots to spare for evening out the entries.
    static size_t count_panels(csr_product a) {
        const size_t wave = device_attribute(cudaDevAttrMultiProcessorCount);
        return ceil_div(Place{a.rows, a.nonzeros}.slot(), slots_that_fit() * 3 / 4 * wave) * wave;
    }
};

struct Panel {
    Place from, to;

    __device__ explicit Panel(Panels all)
        : from{all.parts.first_rows[blockIdx.x], all.first_entries[blockIdx.x]},
          to{all.parts.first_rows[blockIdx.x + 1], all.first_entries[blockIdx.x + 1]} {}

    __device__ unsigned slot_of(size_t row, size_t entry) const {
        return static_cast<unsigned>(Place{row, entry}.slot() - from.slot());
    }
    __device__ unsigned first_slot(csr_product a, size_t row) const {
        return slot_of(row, row == from.row ? from.entry : a.starts[row]);
    }
    __device__ unsigned last_slot(csr_product a, size_t row) const {
        return slot_of(row, row == to.row ? to.entry : a.starts[row + 1]);
    }
};

// Turns counts into the sums of those before them.
__device__ void scan_buckets(unsigned *buckets, size_t count) {
    unsigned so_far = 0;
    for (size_t first = 0; first < count; first += PANEL_THREADS) {
        const size_t i = first + threadIdx.x;
        const Scanned<unsigned> sums = block_scan<PANEL_THREADS>(i < count ? buckets[i] : 0);
        if (i < count) {
            buckets[i] = so_far + sums.before;
        }
        so_far += sums.total;
        __syncthreads();
    }
}

// A counting sort. The order within a bucket does not matter, as a warp reads several at once.
__global__ void __launch_bounds__(PANEL_THREADS) sort_panels(csr_product a, Panels panels) {
    const Panel panel(panels);
    const size_t count = (panel.to.entry - panel.from.entry) / BUCKET_ENTRIES + 1;
    unsigned *const buckets = panels.buckets + panel.from.entry / BUCKET_ENTRIES + blockIdx.x;
    const auto bucket_of = [&](size_t k) { return buckets + a.columns[k] * count / a.width; };
    for (size_t i = threadIdx.x; i < count; i += PANEL_THREADS) {
        buckets[i] = 0;
    }
    __syncthreads();
    for (size_t k = panel.from.entry + threadIdx.x; k < panel.to.entry; k += PANEL_THREADS) {
        atomicAdd(bucket_of(k), 1U);
    }
    __syncthreads();
    scan_buckets(buckets, count);
    const uint32_t *ends = a.starts + panel.from.row + 1;
    for (size_t k = panel.from.entry + threadIdx.x; k < panel.to.entry; k += PANEL_THREADS) {
        const size_t row = panel.from.row + count_while(panel.to.row - panel.from.row,
                                                        [=](size_t i) { return ends[i] <= k; });
        const unsigned first = panel.first_slot(a, row);
        const size_t to = panel.from.entry + atomicAdd(bucket_of(k), 1U);
        panels.columns[to] = a.columns[k];
        panels.values[to] = a.values[k];
        panels.indices[to].slot =
            static_cast<uint16_t>(first + k % (panel.last_slot(a, row) - first + 1));
    }
}

__global__ void __launch_bounds__(PANEL_THREADS) find_bases(size_t entries, Panels panels) {
    const size_t k = size_t{blockIdx.x} * PANEL_THREADS + threadIdx.x;
    const unsigned column = panels.columns[min(k, entries - 1)];
    const unsigned least = warp_min(column);
    const bool fits = warp_max(column) - least <= UINT16_MAX;
    if (k < entries) {
        panels.indices[k].offset = static_cast<uint16_t>(column - least);
    }
    if (k < entries && this_lane() == 0) {
        panels.bases[k / LANES] = fits ? static_cast<int32_t>(least) : TOO_FAR_APART;
    }
}

// Every PANEL_THREADS-th entry from `first` on, as far as they are within the `left` that remain.
struct Entries {
    int32_t bases[PANEL_LOADS] = {};
    be_real values[PANEL_LOADS] = {};
    uint32_t indices[PANEL_LOADS] = {};
    int left;

    __device__ Entries(Panels panels, size_t first, int remaining) : left(remaining) {
        const int32_t *const base = panels.bases + first / LANES;
        const be_real *const value = panels.values + first;
        const auto *const both = reinterpret_cast<const uint32_t *>(panels.indices + first);
#pragma unroll
        for (int i = 0; i < PANEL_LOADS; i++) {
            if (i * PANEL_THREADS < left) {
                bases[i] = __ldg(base + i * PANEL_THREADS / LANES);
                values[i] = __ldcs(value + i * PANEL_THREADS);
                indices[i] = __ldcs(both + i * PANEL_THREADS);
            }
        }
    }

    __device__ Indices indices_of(int i) const {
        Indices both;
        memcpy(&both, &indices[i], sizeof both);
        return both;
    }
};

// The next entries are on their way while these are added.
__device__ inline void add_entries(const be_real *x, Panels panels, Panel panel, be_real *sums) {
    constexpr int AT_ONCE = PANEL_LOADS * PANEL_THREADS;
    // Each warp's loads start on a cache line.
    size_t k = panel.from.entry + (threadIdx.x - panel.from.entry) % PANEL_THREADS;
    for (Entries now(panels, k, static_cast<int>(panel.to.entry - k)); now.left > 0;) {
        be_real factors[PANEL_LOADS];
#pragma unroll
        for (int i = 0; i < PANEL_LOADS; i++) {
            const int32_t column = now.bases[i] == TOO_FAR_APART
                                       ? panels.columns[k + i * PANEL_THREADS]
                                       : now.bases[i] + now.indices_of(i).offset;
            factors[i] = __ldg(x + column);
        }
        k += AT_ONCE;
        const Entries next(panels, k, now.left - AT_ONCE);
#pragma unroll
        for (int i = 0; i < PANEL_LOADS; i++) {
            if (i == 0 || i * PANEL_THREADS < now.left) {
                atomicAdd(sums + now.indices_of(i).slot, now.values[i] * factors[i]);
            }
        }
        now = next;
    }
}

__global__ void __launch_bounds__(PANEL_THREADS) multiply_panels(csr_product a, Panels panels) {
    extern __shared__ be_real sums[];
    let_next_kernel_start();
    const Panel panel(panels);
    for (unsigned i = threadIdx.x; i <= panel.last_slot(a, panel.to.row); i += PANEL_THREADS) {
        sums[i] = 0;
    }
    __syncthreads();
    add_entries(a.x, panels, panel, sums);
    __syncthreads();
    for (size_t row = panel.from.row + threadIdx.x; row <= panel.to.row; row += PANEL_THREADS) {
        be_real sum = 0;
        for (unsigned i = panel.first_slot(a, row), last = panel.last_slot(a, row); i <= last;
             i++) {
            sum += sums[i];
        }
        *(row < panel.to.row ? a.y + row : panels.parts.open_sums + blockIdx.x) = sum;
    }
}

// Where the panels start and the last one ends, if each takes as much as it may. It stops when
// there are more than `panels` has room for.
std::vector<Place> cut_panels(const std::vector<uint32_t> &starts, Panels panels,
                              size_t most_entries) {
    const size_t rows = starts.size() - 1;
    std::vector<Place> places = {{0, 0}};
    while (places.back().row < rows && places.size() <= panels.parts.count) {
        const Place from = places.back();
        const size_t end_slot = from.slot() + panels.most_slots;
        const size_t end_entry = from.entry + most_entries;
        const size_t row = from.row + count_while(rows - from.row, [&](size_t i) {
                               const Place next = {from.row + i + 1, starts[from.row + i + 1]};
                               return next.slot() < end_slot && next.entry <= end_entry;
                           });
        places.push_back({row, std::min({size_t{starts[std::min(row + 1, rows)]}, end_entry,
                                         (end_slot - row) * Place::SLOT_ENTRIES - 1})});
    }
    return places;
}

// Cuts the panels so that the largest has as few entries as it can.
be_status prepare(csr_product a, Panels *panels) {
    std::vector<uint32_t> starts(a.rows + 1);
    BE_CUDA_TRY(cudaMemcpy(starts.data(), a.starts, starts.size() * sizeof starts[0],
                           cudaMemcpyDeviceToHost));
    const size_t most_entries = count_while(a.nonzeros, [&](size_t entries) {
        return cut_panels(starts, *panels, entries).back().row < a.rows;
    });
    std::vector<size_t> rows, entries;
    size_t most_slots = 0;
    Place last = {};
    for (const Place place : cut_panels(starts, *panels, most_entries)) {
        rows.push_back(place.row);
        entries.push_back(place.entry);
        most_slots = std::max(most_slots, place.slot() - last.slot() + 1);
        last = place;
    }
    panels->most_slots = most_slots;
    panels->parts.count = rows.size() - 1;
    const size_t size_bytes = rows.size() * sizeof(size_t);
    BE_CUDA_TRY(
        cudaMemcpy(panels->parts.first_rows, rows.data(), size_bytes, cudaMemcpyHostToDevice));
    BE_CUDA_TRY(
        cudaMemcpy(panels->first_entries, entries.data(), size_bytes, cudaMemcpyHostToDevice));
    sort_panels<<<static_cast<unsigned>(panels->parts.count), PANEL_THREADS>>>(a, *panels);
    find_bases<<<static_cast<unsigned>(ceil_div(a.nonzeros, PANEL_THREADS)), PANEL_THREADS>>>(
        a.nonzeros, *panels);
    return launched();
}

be_status multiply(csr_product a, Panels panels) {
    BE_TRY(launch(multiply_panels, Start::IN_TURN,
                  {static_cast<unsigned>(panels.parts.count), PANEL_THREADS,
                   static_cast<unsigned>(panels.most_slots * sizeof(be_real))},
                  a, panels));
    return finish_rows(a, panels.parts);
}

} // namespace
