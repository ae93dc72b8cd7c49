/* Hands out a thread's work in chunks, and lets a thread that has finished take over half of the
 * rows of one that lags. Equal parts alone would run at the pace of the slowest core, and cores do
 * differ: in their kind, their clock, and what runs on their other hyperthread. */
#ifndef BE_MATMUL_TUNED_JOB_H
#define BE_MATMUL_TUNED_JOB_H

#include <omp.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Rows [first_row, end_row) of one part of the product, times each of its blocks of B from `block`
 * on, in order. */
typedef struct {
    size_t part;
    size_t block, end_block;
    size_t first_row, end_row;
    size_t next_row; /* in `block`; the chunk before it may still be in progress */
    size_t chunk_rows;
} be_work;

/* On cache lines of its own, so that its owner's locking stays within one core. */
typedef struct {
    _Alignas(64) omp_lock_t lock;
    be_work work;
    atomic_size_t spare_rows; /* over all blocks; thieves compare it without the lock */
} be_job;

typedef struct {
    size_t part, block;
    size_t first_row, end_row;
} be_chunk;

void be_job_init(be_job *job, be_work work);
void be_job_destroy(be_job *job);

/* For the job's owner, once it has finished the chunk before. False when none is left. */
bool be_job_next(be_job *job, be_chunk *chunk);

/* Refills the finished job `thief` from the fullest of `jobs`. False if none is worth dividing. */
bool be_job_steal(be_job *thief, be_job *jobs, size_t count);

#endif
