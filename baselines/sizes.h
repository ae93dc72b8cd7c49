/* Arithmetic on sizes, for cutting work into blocks. */
#ifndef BE_BASELINES_SIZES_H
#define BE_BASELINES_SIZES_H

#include <stddef.h>

static inline size_t be_min_size(size_t x, size_t y) {
    return x < y ? x : y;
}

static inline size_t be_max_size(size_t x, size_t y) {
    return x > y ? x : y;
}

static inline size_t be_divide_up(size_t x, size_t y) {
    return (x + y - 1) / y;
}

static inline size_t be_round_up(size_t x, size_t unit) {
    return be_divide_up(x, unit) * unit;
}

#endif
