/* Work stealing in the tuned matmul. One thread plays all the others in a seeded order, which
 * reaches interleavings that real threads seldom do. */
#include "../../baselines/matmul/tuned/job.h"
#include "../../baselines/matmul/tuned/plan.h"
#include "support/random.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { JOBS = 4, MAX_SLICES = 200 };

typedef struct {
    size_t blocks_done[JOBS][MAX_SLICES]; /* by part and slice */
    bool in_progress[JOBS][MAX_SLICES];
} ledger;

static void begin_chunk(ledger *book, const be_chunk *chunk) {
    for (size_t slice = chunk->first; slice < chunk->end; slice++) {
        assert_false(book->in_progress[chunk->part][slice]);
        assert_int_equal(book->blocks_done[chunk->part][slice], chunk->block);
        book->in_progress[chunk->part][slice] = true;
    }
}

static void end_chunk(ledger *book, be_chunk *chunk) {
    for (size_t slice = chunk->first; slice < chunk->end; slice++) {
        book->in_progress[chunk->part][slice] = false;
        book->blocks_done[chunk->part][slice]++;
    }
    *chunk = (be_chunk){0};
}

enum { CHUNK_SLICES = 6 };

/* Returns the number of thefts. */
static size_t play(uint64_t *random, size_t most_blocks, size_t fewest_to_divide) {
    be_job jobs[JOBS];
    be_work given[JOBS];
    for (size_t i = 0; i < JOBS; i++) {
        given[i] = (be_work){
            .part = i, .chunk_slices = CHUNK_SLICES, .fewest_to_divide = fewest_to_divide};
        given[i].end_block = 1 + be_random_next(random) % most_blocks;
        given[i].end = 1 + be_random_next(random) % MAX_SLICES;
        be_job_init(&jobs[i], given[i]);
    }

    ledger book = {0};
    be_chunk chunks[JOBS] = {0};
    bool finished[JOBS] = {0};
    size_t thefts = 0;
    for (size_t running = JOBS; running > 0;) {
        const size_t i = be_random_next(random) % JOBS;
        if (finished[i]) {
            continue;
        }
        end_chunk(&book, &chunks[i]);
        if (be_job_next(&jobs[i], &chunks[i])) {
            begin_chunk(&book, &chunks[i]);
        } else if (be_job_steal(&jobs[i], jobs, JOBS)) {
            thefts++;
        } else {
            finished[i] = true;
            running--;
        }
    }

    for (size_t i = 0; i < JOBS; i++) {
        for (size_t slice = 0; slice < MAX_SLICES; slice++) {
            assert_int_equal(book.blocks_done[i][slice],
                             slice < given[i].end ? given[i].end_block : 0);
        }
        be_job_destroy(&jobs[i]);
    }
    return thefts;
}

static void play_many(size_t most_blocks, size_t fewest_to_divide) {
    enum { GAMES = 1000 };
    uint64_t random = 1;
    size_t thefts = 0;
    for (size_t game = 0; game < GAMES; game++) {
        thefts += play(&random, most_blocks, fewest_to_divide);
    }
    assert_true(thefts > GAMES);
}

static void each_slice_meets_each_block_once_and_in_order(void **state) {
    (void)state;
    play_many(5, (size_t)2 * CHUNK_SLICES); /* the least that a job allows */
    play_many(5, (size_t)BE_MIN_CHUNKS_TO_DIVIDE * CHUNK_SLICES);
}

static void with_one_block_even_the_last_slice_can_be_stolen(void **state) {
    (void)state;
    play_many(1, 1);

    be_job jobs[2];
    const be_work idle = {.end_block = 1, .chunk_slices = CHUNK_SLICES, .fewest_to_divide = 1};
    be_work busy = idle;
    busy.end = CHUNK_SLICES + 1;
    be_job_init(&jobs[0], busy);
    be_job_init(&jobs[1], idle);
    be_chunk chunk;
    assert_true(be_job_next(&jobs[0], &chunk));
    assert_true(be_job_steal(&jobs[1], jobs, 2));
    assert_false(be_job_next(&jobs[0], &chunk));
    assert_true(be_job_next(&jobs[1], &chunk));
    assert_true(chunk.first == CHUNK_SLICES && chunk.end == CHUNK_SLICES + 1);
    be_job_destroy(&jobs[0]);
    be_job_destroy(&jobs[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_slice_meets_each_block_once_and_in_order),
        cmocka_unit_test(with_one_block_even_the_last_slice_can_be_stolen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
