/* A block of A, and the buffers that it passes through. */
#ifndef BE_BASELINES_TRANSPOSE_BLOCK_H
#define BE_BASELINES_TRANSPOSE_BLOCK_H

#include "../../cache.h"
#include "../../sizes.h"

/* A block reads 4 KiB from each of its rows of A, and writes 256 bytes to each of its rows of B.
 * Shorter runs waste the memory's time, and two larger blocks would not stay in L2. */
enum { LINE = BE_LINE_REALS, BLOCK_ROWS = 4 * LINE, BLOCK_COLUMNS = 64 * LINE };

typedef struct {
    const be_real *a;
    be_real *b;
    size_t m, n;
} matrices;

/* With no rows, it stands for no block. */
typedef struct {
    size_t row, rows;
    size_t column, columns;
} block;

/* There is room for some rows of the block above. The odd number of lines in a
 * row spreads a column over the cache's sets, whatever the width of A. */
enum { COPY_PITCH = BLOCK_COLUMNS + LINE };
typedef struct {
    _Alignas(BE_LINE_BYTES) be_real at[LINE + BLOCK_ROWS][COPY_PITCH];
} block_copy;

static inline size_t block_count(const matrices *job) {
    return be_divide_up(job->m, BLOCK_ROWS) * be_divide_up(job->n, BLOCK_COLUMNS);
}

/* They are numbered down A, and so along B. */
static inline block block_at(const matrices *job, size_t index) {
    const size_t down = be_divide_up(job->m, BLOCK_ROWS);
    const size_t row = index % down * BLOCK_ROWS;
    const size_t column = index / down * BLOCK_COLUMNS;
    return (block){row, be_min_size(BLOCK_ROWS, job->m - row), column,
                   be_min_size(BLOCK_COLUMNS, job->n - column)};
}

/* Where the rows of B do not start on cache lines, a block also writes the end of the block above,
 * so that it writes whole lines. It then needs these rows of that block. */
static inline size_t rows_from_above(const matrices *job, block part) {
    return part.row > 0 && job->m % LINE != 0 ? LINE : 0;
}

/* Where a block can be read in whole squares, starting with its rows from above. */
typedef struct {
    const be_real *top;
    size_t pitch;
} source;

/* A narrow block is one run of memory, and needs no copy. Its squares reach into the next row, and
 * so at the end of A they would read too far. */
static inline bool is_read_in_place(const matrices *job, block part) {
    return job->n <= 4 * LINE && part.row + BLOCK_ROWS + LINE <= job->m;
}

/* Copies a block out of A, a piece at a time. */
typedef struct {
    const be_real *from;
    be_real *to;
    size_t rows_left, columns, done_in_row, pitch;
} fetcher;

static inline fetcher start_fetching(const matrices *job, block part, block_copy *copy) {
    const size_t above = rows_from_above(job, part);
    return (fetcher){.from = job->a + (part.row - above) * job->n + part.column,
                     .to = copy->at[0],
                     .rows_left = part.rows + above,
                     .columns = part.columns,
                     .pitch = job->n};
}

#endif
