/* Takes a tile through several steps while its rows pass once through a ring.
 * It is included once for each instruction set; see each_isa.h.
 *
 * Each batch of rows that comes in lets step 1 advance by a batch, one row behind; that lets step 2
 * advance, another row behind; and so on. Row i after s steps lies in slot i - s. So a new row
 * overwrites the old row above it, which nothing needs any more.
 *
 * The tile has margins as wide as it has steps. Their outer cells lack a neighbour and go wrong,
 * and the fault moves in by one cell in each step, so it just fails to reach the tile. */
#include "../../lanes.h"
#include "plan.h"

#define SHIFTED(by, lane) ((lane) + (by))

/* `row` holds the old row above, and becomes the new one. */
BE_TARGET BE_INLINE void BE_NAMED(relax_lines)(be_real *restrict row, const be_real *restrict old,
                                               const be_real *restrict below, size_t width) {
#if BE_VECTOR_BYTES == 64
    /* A load that is off by one element would always cross a line, and so cost two. */
    be_reals before = *(const be_stored_reals *)(old - BE_LANES);
    be_reals centre = *(const be_stored_reals *)old;
#endif
#pragma GCC unroll 4
    for (size_t j = 0; j < width; j += BE_LANES) {
#if BE_VECTOR_BYTES == 64
        const be_reals after = *(const be_stored_reals *)(old + j + BE_LANES);
        const be_reals along = BE_SHUFFLE(before, centre, SHIFTED, BE_LANES - 1) +
                               BE_SHUFFLE(centre, after, SHIFTED, 1) + centre;
        before = centre;
        centre = after;
#else
        const be_reals along = *(const be_stored_reals *)(old + j - 1) +
                               *(const be_stored_reals *)(old + j + 1) +
                               *(const be_stored_reals *)(old + j);
#endif
        be_stored_reals *above = (be_stored_reals *)(row + j);
        *above = (be_real)0.2 * ((*above + *(const be_stored_reals *)(below + j)) + along);
    }
}

BE_TARGET static void BE_NAMED(relax_tile)(const plan *job, tile part, ring *slots) {
    const size_t n = job->n;
    const span rows = widened(part.rows, part.steps, job->m);
    const span columns = widened(part.columns, be_divide_up(part.steps, LINE) * LINE, n);
    const size_t count = columns.end - columns.begin;
    const size_t width = be_divide_up(count, LINE) * LINE;
    const size_t ring_rows = BATCH_ROWS + 2 * part.steps;
    const size_t lines_each = be_divide_up(width / LINE + 1, part.steps);
    /* Twice round, so that the slots of one batch follow each other. */
    be_real *slot_at[2 * RING_ROWS];
    for (size_t i = 0; i < ring_rows; i++) {
        slot_at[i] = slot_at[i + ring_rows] = slots->rows[i] + LINE;
        /* Garbage might be subnormal, and slow. */
        memset(slot_at[i] - LINE, 0, LINE * sizeof(be_real));
        memset(slot_at[i] + width - LINE, 0, 2 * LINE * sizeof(be_real));
    }
    size_t turn = 0;
    for (size_t front = rows.begin; front < part.rows.end + part.steps; front += BATCH_ROWS) {
        be_real *const *fresh = slot_at + turn + 2 * part.steps;
        for (size_t i = front; i < be_min_size(front + BATCH_ROWS, rows.end); i++) {
            memcpy(fresh[i - front], part.from + i * n + columns.begin, count * sizeof(be_real));
        }
        for (size_t step = 1; step <= part.steps; step++) {
            const span needed = widened(part.rows, part.steps - step, job->m);
            for (size_t k = 0; k < BATCH_ROWS; k++) {
                /* The next batch comes from memory meanwhile, a few lines in each step. */
                const be_real *next = part.from +
                                      be_min_size(front + BATCH_ROWS + k, rows.end - 1) * n +
                                      columns.begin;
                for (size_t line = (step - 1) * lines_each; line < step * lines_each; line++) {
                    __builtin_prefetch(next + be_min_size(line * LINE, count - 1), 0, 2);
                }
                if (front + k < needed.begin + step || front + k >= needed.end + step) {
                    continue;
                }
                const size_t i = front + k - step;
                be_real *const *slot = fresh + k - 2 * step;
                if (i == 0 || i == job->m - 1) {
                    memcpy(slot[0], slot[1], width * sizeof(be_real));
                } else {
                    BE_NAMED(relax_lines)(slot[0], slot[1], slot[2], width);
                    /* The border's columns; in a margin, these cells do not matter. */
                    slot[0][0] = slot[1][0];
                    slot[0][count - 1] = slot[1][count - 1];
                }
                if (step == part.steps) {
                    be_real *to = part.to + i * n + part.columns.begin;
                    const be_real *values = slot[0] + part.columns.begin - columns.begin;
                    const size_t kept = part.columns.end - part.columns.begin;
                    if (job->streaming) {
                        be_stream_reals(BE_ISA, to, values, kept);
                    } else {
                        memcpy(to, values, kept * sizeof(be_real));
                    }
                }
            }
        }
        turn = (turn + BATCH_ROWS) % ring_rows;
    }
    be_end_streaming();
}

/* Where tiles do not pay, one step goes straight from grid to grid. */
BE_TARGET BE_FLAT void BE_NAMED(relax_cells)(const plan *job, const be_real *from, be_real *to,
                                             span cells) {
    relax_cells(BE_ISA, job, from, to, cells);
}
