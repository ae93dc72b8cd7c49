// The merge-based product of Merrill and Garland (SC 2016). The work is a list of items: each row's
// entries, and then its end. Every block and every thread takes the same number of items, however
// long the rows are. Set-up finds the row in which each block starts. Where a block's columns lie
// close together, it also keeps them as offsets of 16 bits, so there is less to read.
#pragma once

#include "../../block_scan.cuh"
#include "parts.cuh"

namespace {

constexpr unsigned THREADS = 128;
constexpr unsigned ITEMS = 9; // odd, so that the threads' items start in different banks
constexpr unsigned TILE = THREADS * ITEMS;

struct Merge {
    Parts tiles;
    int32_t *bases;    // each tile's least column, or TOO_FAR_APART
    uint16_t *offsets; // of each entry's column from its tile's base

    Merge(csr_product a, Carving &memory)
        : tiles(count_tiles(a), memory), bases(memory.take<int32_t>(tiles.count)),
          offsets(memory.take<uint16_t>(a.nonzeros)) {}

    static size_t count_tiles(csr_product a) {
        return ceil_div(a.rows + a.nonzeros, TILE);
    }
};

// What some items leave to those after them.
struct Carry {
    be_real sum;
    unsigned ends_a_row;

    __device__ Carry operator+(Carry later) const {
        return later.ends_a_row != 0 ? later : Carry{sum + later.sum, ends_a_row};
    }
};

// The rows that end before this item. ends[r] is the number of entries up to the end of row r.
template <typename Index, typename End>
__device__ Index rows_before(Index item, const End *ends, Index rows) {
    return count_while(rows, [=](Index row) { return ends[row] + row < item; });
}

__global__ void find_first_rows(csr_product a, Merge plan) {
    const size_t tile = size_t{blockIdx.x} * THREADS + threadIdx.x;
    if (tile <= plan.tiles.count) {
        plan.tiles.first_rows[tile] = rows_before(tile * TILE, a.starts + 1, a.rows);
    }
}

// A block's part of the work.
struct Tile {
    size_t first_row, first_entry;
    unsigned items, rows, entries;
};

__device__ Tile tile_of_block(csr_product a, Merge plan) {
    const size_t first_item = size_t{blockIdx.x} * TILE;
    const size_t first_row = plan.tiles.first_rows[blockIdx.x];
    const auto items = static_cast<unsigned>(min(a.rows + a.nonzeros - first_item, size_t{TILE}));
    const auto rows = static_cast<unsigned>(plan.tiles.first_rows[blockIdx.x + 1] - first_row);
    return {first_row, first_item - first_row, items, rows, items - rows};
}

// One warp for each tile.
__global__ void find_offsets(csr_product a, Merge plan) {
    const Tile tile = tile_of_block(a, plan);
    const int32_t *columns = a.columns + tile.first_entry;
    unsigned least = INT32_MAX;
    unsigned most = 0;
    for (unsigned i = threadIdx.x; i < tile.entries; i += LANES) {
        least = min(least, static_cast<unsigned>(columns[i]));
        most = max(most, static_cast<unsigned>(columns[i]));
    }
    least = warp_min(least);
    const bool fits = warp_max(most) - least <= UINT16_MAX;
    for (unsigned i = threadIdx.x; fits && i < tile.entries; i += LANES) {
        plan.offsets[tile.first_entry + i] = static_cast<uint16_t>(columns[i] - least);
    }
    if (threadIdx.x == 0) {
        plan.bases[blockIdx.x] = fits ? static_cast<int32_t>(least) : TOO_FAR_APART;
    }
}

// All of a thread's columns are asked for before the first is needed.
template <typename Column>
__device__ void form_products(const Column *columns, const be_real *values, const be_real *x,
                              unsigned entries, be_real *products) {
    unsigned column[ITEMS];
    be_real value[ITEMS];
#pragma unroll
    for (unsigned k = 0; k < ITEMS; k++) {
        const bool exists = k * THREADS + threadIdx.x < entries;
        column[k] = exists ? __ldcs(columns + threadIdx.x + k * THREADS) : 0;
        value[k] = exists ? __ldcs(values + threadIdx.x + k * THREADS) : 0;
    }
#pragma unroll
    for (unsigned k = 0; k < ITEMS; k++) {
        products[k * THREADS + threadIdx.x] = value[k] * __ldg(x + column[k]);
    }
}

__global__ void __launch_bounds__(THREADS) multiply_tiles(csr_product a, Merge plan) {
    __shared__ be_real products[TILE];
    __shared__ uint16_t ends[TILE + 1];
    let_next_kernel_start();
    const int32_t base = plan.bases[blockIdx.x];
    const auto [first_row, first_entry, items, rows, entries] = tile_of_block(a, plan);
    const uint32_t *row_ends = a.starts + first_row + 1;
    const uint32_t first_end = threadIdx.x < rows ? row_ends[threadIdx.x] : 0;
    const be_real *values = a.values + first_entry;
    if (base == TOO_FAR_APART) {
        form_products(a.columns + first_entry, values, a.x, entries, products);
    } else {
        form_products(plan.offsets + first_entry, values, a.x + base, entries, products);
    }
    for (unsigned row = threadIdx.x; row <= rows; row += THREADS) {
        const uint32_t end = row < THREADS || row == rows ? first_end : row_ends[row];
        ends[row] = static_cast<uint16_t>(row < rows ? end - first_entry : TILE);
    }
    __syncthreads();

    // The first row that a thread ends may have begun in other threads, and so is stored later.
    const unsigned start = min(threadIdx.x * ITEMS, items);
    const unsigned head_row = rows_before(start, ends, rows);
    be_real head = 0;
    Carry carry = {};
    unsigned row = head_row;
#pragma unroll
    for (unsigned k = 0; k < ITEMS; k++) {
        const unsigned entry = start + k - row;
        if (start + k >= items) {
            break;
        }
        if (entry < ends[row]) {
            carry.sum += products[entry];
            continue;
        }
        if (row == head_row) {
            head = carry.sum;
        } else {
            a.y[first_row + row] = carry.sum;
        }
        carry = {0, 1};
        row++;
    }
    const Scanned<Carry> carried = block_scan<THREADS>(carry);
    if (carry.ends_a_row != 0) {
        a.y[first_row + head_row] = carried.before.sum + head;
    }
    if (threadIdx.x == 0) {
        plan.tiles.open_sums[blockIdx.x] = carried.total.sum;
    }
}

be_status prepare(csr_product a, const Merge *plan) {
    const auto tiles = static_cast<unsigned>(plan->tiles.count);
    find_first_rows<<<static_cast<unsigned>(ceil_div(tiles + 1, THREADS)), THREADS>>>(a, *plan);
    find_offsets<<<tiles, LANES>>>(a, *plan);
    return launched();
}

be_status multiply(csr_product a, Merge plan) {
    multiply_tiles<<<static_cast<unsigned>(plan.tiles.count), THREADS>>>(a, plan);
    BE_TRY(launched());
    return finish_rows(a, plan.tiles);
}

} // namespace
