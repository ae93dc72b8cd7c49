// Both formats give each block a part of the entries, cut through rows if need be. A block stores
// the rows that end in its part, and a second kernel adds in what earlier parts have of them.
#pragma once

#include "../../../baselines/spmv/csr.h"
#include "../../carving.cuh"
#include "../../overlap.cuh"

namespace {

// In place of the least of some columns, if offsets of 16 bits do not reach the others.
constexpr int32_t TOO_FAR_APART = -1;

struct Parts {
    size_t count;
    size_t *first_rows; // one more than there are parts
    be_real *open_sums; // what each has of the row that it leaves unfinished

    Parts(size_t most, Carving &memory)
        : count(most), first_rows(memory.take<size_t>(most + 1)),
          open_sums(memory.take<be_real>(most)) {}
};

// For how many of the indices below `end` a condition holds, if those come first. The host and
// the card each bring conditions that only they can call.
#pragma nv_exec_check_disable
template <typename Index, typename Condition>
__host__ __device__ Index count_while(Index end, Condition holds) {
    Index low = 0;
    while (low < end) {
        const Index middle = (low + end) / 2;
        const bool is_before = holds(middle);
        low = is_before ? middle + 1 : low;
        end = is_before ? end : middle;
    }
    return low;
}

constexpr unsigned FINISH_THREADS = 128;

__global__ void add_open_sums(be_real *y, Parts parts) {
    const size_t part = size_t{blockIdx.x} * FINISH_THREADS + threadIdx.x;
    if (part + 1 < parts.count) {
        be_real *const sum = y + parts.first_rows[part + 1];
        wait_for_previous_kernel();
        atomicAdd(sum, parts.open_sums[part]);
    }
}

be_status finish_rows(csr_product a, Parts parts) {
    const auto blocks = static_cast<unsigned>(ceil_div(parts.count - 1, FINISH_THREADS));
    return blocks == 0 ? BE_OK
                       : launch(add_open_sums, Start::EARLY, {blocks, FINISH_THREADS}, a.y, parts);
}

} // namespace
