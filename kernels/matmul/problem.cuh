// The operands of C(m,n) = A(m,k) B(k,n), and the order in which the tuned kernels visit C's tiles.
#pragma once

#include "../launch.cuh"

namespace {

struct Problem {
    const be_real *a;
    const be_real *b;
    be_real *c;
    size_t m, n, k;
};

inline Problem problem_of(const be_call *call) {
    return {static_cast<const be_real *>(call->operands[0]),
            static_cast<const be_real *>(call->operands[1]),
            static_cast<be_real *>(call->operands[2]),
            call->dims[0],
            call->dims[1],
            call->dims[2]};
}

struct TilePosition {
    unsigned row, column;
};

// Tiles are numbered down the columns of a band of rows, band after band. Those that run at the
// same time then cover a near square of C, which needs the least of A and B from memory.
__device__ inline TilePosition banded_position(unsigned tile, unsigned rows, unsigned columns,
                                               unsigned band_rows) {
    if (rows == 1 || columns == 1) { // the divisions would show in a call of 2 us
        return rows == 1 ? TilePosition{0, tile} : TilePosition{tile, 0};
    }
    band_rows = min(band_rows, rows);
    const unsigned first_row = tile / (band_rows * columns) * band_rows;
    const unsigned height = min(band_rows, rows - first_row);
    const unsigned within = tile - first_row * columns;
    return {first_row + within % height, within / height};
}

__device__ inline unsigned shared_address(const void *pointer) {
    return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

} // namespace
