/* One step straight from grid to grid. The grid is taken as one long row, in which the cells above
 * and below are n away, and the border's two columns are put right afterwards. So the stores are
 * aligned and the vectors are full, however short or odd the rows are. */
#ifndef BE_BASELINES_JACOBI_ONE_STEP_H
#define BE_BASELINES_JACOBI_ONE_STEP_H

#include "plan.h"

/* Short stretches keep reads and streaming stores going side by side. */
enum { STRETCH = 16 * LINE, PREFETCHED = 4 * STRETCH };

/* Sets to[0] and onwards to the cells of `cells`, which lie in the inner rows. */
BE_INLINE void relax_stretch(const be_real *restrict from, be_real *restrict to, size_t n,
                             span cells) {
    const be_real *at = from + cells.begin;
    const be_real *above = at - n;
    const be_real *left = at - 1;
    const size_t count = cells.end - cells.begin;
#pragma omp simd
    for (size_t k = 0; k < count; k++) {
        to[k] = (be_real)0.2 * ((above[k] + at[k + n]) + (left[k] + at[k + 1]) + at[k]);
    }
    size_t k = (n - cells.begin % n) % n; /* the first start of a row */
    if (k == 0) {
        to[0] = at[0];
        k = n;
    }
    for (; k < count; k += n) {
        to[k - 1] = at[k - 1];
        to[k] = at[k];
    }
    if (k == count) {
        to[k - 1] = at[k - 1];
    }
}

BE_INLINE void copy_cells(const be_real *from, be_real *to, size_t begin, size_t end) {
    if (begin < end) {
        memcpy(to + begin, from + begin, (end - begin) * sizeof(be_real));
    }
}

BE_INLINE void relax_cells(be_isa isa, const plan *job, const be_real *from, be_real *to,
                           span cells) {
    const size_t n = job->n;
    const size_t last_row = (job->m - 1) * n;
    copy_cells(from, to, cells.begin, be_min_size(cells.end, n));
    copy_cells(from, to, be_max_size(cells.begin, last_row), cells.end);
    const size_t end = be_min_size(cells.end, last_row);
    for (size_t k = be_max_size(cells.begin, n); k < end;) {
        const span stretch = {k,
                              be_min_size(end, k % LINE == 0 ? k + STRETCH : k - k % LINE + LINE)};
        if (job->streaming) {
            _Alignas(BE_LINE_BYTES) be_real values[STRETCH];
            for (size_t ahead = 0; ahead < STRETCH; ahead += LINE) {
                __builtin_prefetch(from + be_min_size(k + PREFETCHED + ahead, last_row) + n);
            }
            relax_stretch(from, values, n, stretch);
            be_stream_reals(isa, to + k, values, stretch.end - k);
        } else {
            relax_stretch(from, to + k, n, stretch);
        }
        k = stretch.end;
    }
    if (job->streaming) {
        be_end_streaming();
    }
}

#endif
