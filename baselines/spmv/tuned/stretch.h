/* Places on the way through a matrix. Each entry is one step, and so is the end of each row. Equal
 * numbers of steps are then equal work, whether the rows are empty or longer than a thread's share.
 * This is the merge path of Merrill and Garland (SC 2016). */
#ifndef BE_BASELINES_SPMV_TUNED_STRETCH_H
#define BE_BASELINES_SPMV_TUNED_STRETCH_H

#include "../../cache.h"
#include "../csr.h"

typedef struct {
    size_t row;   /* the first that has not ended */
    size_t entry; /* the first that has not been used; it may lie inside that row */
} position;

typedef struct {
    position from, to;
} stretch;

static inline size_t steps_of(const csr_product *a) {
    return a->rows + a->nonzeros;
}

static inline position position_after(const csr_product *a, size_t steps) {
    size_t low = 0;
    size_t high = a->rows;
    while (low < high) {
        const size_t middle = high - (high - low) / 2;
        if (middle + a->starts[middle] <= steps) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return (position){low, steps - low};
}

/* The first entry of this row that belongs to the stretch. */
static inline size_t start_within(const csr_product *a, stretch part, size_t row) {
    return row == part.from.row ? part.from.entry : a->starts[row];
}

/* For a loop that memory alone holds back. */
static inline void fetch_to_l2(const void *place) {
    __builtin_prefetch(be_ahead_of(place, 8192), 0, BE_INTO_L2);
}

static inline void fetch_to_l1(const void *place) {
    __builtin_prefetch(be_ahead_of(place, 2048), 0, 3);
}

#endif
