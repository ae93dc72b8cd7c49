/* Rows of CSR as they are, a vector of entries at a time. each_isa.h includes this file. */
#include "../../lanes.h"

/* Columns rise within a row, so the two ends of a vector tell if they have no gap. Otherwise, the
 * loads are separate, as the gather instruction is slower on Zen 5. */
BE_TARGET BE_INLINE be_reals BE_NAMED(gather)(const be_real *x, const int32_t *columns) {
    if (columns[BE_LANES - 1] - columns[0] == BE_LANES - 1) {
        return *(const be_stored_reals *)(x + columns[0]);
    }
    be_reals picked = {0};
#pragma GCC unroll 16
    for (size_t lane = 0; lane < BE_LANES; lane++) {
        picked[lane] = x[columns[lane]];
    }
    return picked;
}

BE_TARGET BE_INLINE be_real BE_NAMED(dot)(const int32_t *columns, const be_real *values,
                                          const be_real *x, size_t k, size_t end) {
    be_real sum = 0;
    if (k + BE_LANES <= end) {
        be_reals sums = {0};
        for (; k + BE_LANES <= end; k += BE_LANES) {
            fetch_to_l2(columns + k);
            fetch_to_l2(values + k);
            sums += *(const be_stored_reals *)(values + k) * BE_NAMED(gather)(x, columns + k);
        }
        sum = be_sum_of_lanes(sums);
    }
    for (size_t left = 0; left < BE_LANES - 1 && k < end; left++, k++) {
        sum += values[k] * x[columns[k]];
    }
    return sum;
}

/* Writes the rows that end in the stretch, and returns its part of the row that goes on. */
BE_TARGET static be_real BE_NAMED(multiply_rows)(const csr_product *product, stretch part) {
    const csr_product a = *product;
    size_t k = part.from.entry;
    for (size_t row = part.from.row; row < part.to.row; row++) {
        const size_t end = a.starts[row + 1];
        a.y[row] = BE_NAMED(dot)(a.columns, a.values, a.x, k, end);
        k = end;
    }
    return BE_NAMED(dot)(a.columns, a.values, a.x, k, part.to.entry);
}
