/* Hands out a thread's work in chunks, and lets a thread that has finished take over half of the
 * slices of one that lags. Equal parts alone would run at the pace of the slowest core, and cores
 * do differ: in their kind, their clock, and what runs on their other hyperthread. A slice is a row
 * of C, or a column where the rows are too few.
 *
 * An element of C meets its blocks of B in the same order whoever computes it, so the result
 * does not depend on timing, and a thief never has to wait for its victim. */
#ifndef BE_MATMUL_TUNED_JOB_H
#define BE_MATMUL_TUNED_JOB_H

#include <omp.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Slices [first, end) of one part of the product, times each of its blocks of B from `block` on, in
 * order. */
typedef struct {
    size_t part;
    size_t block, end_block;
    size_t first, end;
    size_t next; /* in `block`; the chunk before it may still be in progress */
    size_t chunk_slices;
    size_t fewest_to_divide; /* open slices; with several blocks, at least two chunks of them */
} be_work;

/* On cache lines of its own, so that its owner's locking stays within one core. */
typedef struct {
    _Alignas(64) omp_lock_t lock;
    be_work work;
    atomic_size_t spare_slices; /* over all blocks; thieves compare it without the lock */
} be_job;

typedef struct {
    size_t part, block;
    size_t first, end;
} be_chunk;

static bool in_last_block(const be_work *work) {
    return work->block + 1 >= work->end_block;
}

/* The first of the slices that still have work to come. */
static size_t first_open_slice(const be_work *work) {
    return in_last_block(work) ? work->next : work->first;
}

static size_t spare_slices(const be_work *work) {
    if (work->end - first_open_slice(work) < work->fewest_to_divide) {
        return 0;
    }
    const size_t later_blocks = work->end_block - work->block - 1;
    return work->end - work->next + later_blocks * (work->end - work->first);
}

static void publish_and_unlock(be_job *job) {
    atomic_store_explicit(&job->spare_slices, spare_slices(&job->work), memory_order_relaxed);
    omp_unset_lock(&job->lock);
}

static void be_job_init(be_job *job, be_work work) {
    omp_init_lock(&job->lock);
    job->work = work;
    atomic_init(&job->spare_slices, spare_slices(&work));
}

static void be_job_destroy(be_job *job) {
    omp_destroy_lock(&job->lock);
}

/* For the job's owner, once it has finished the chunk before. False when none is left. */
static bool be_job_next(be_job *job, be_chunk *chunk) {
    omp_set_lock(&job->lock);
    be_work *work = &job->work;
    if (work->next == work->end && !in_last_block(work)) {
        work->block++;
        work->next = work->first;
    }
    const size_t slices_left = work->end - work->next;
    const size_t slices = slices_left < work->chunk_slices ? slices_left : work->chunk_slices;
    *chunk = (be_chunk){work->part, work->block, work->next, work->next + slices};
    work->next += slices;
    publish_and_unlock(job);
    return slices > 0;
}

/* Cuts the open slices between two chunks, and returns the half away from the owner's chunk. */
static be_work divide(be_work *kept) {
    const size_t first = first_open_slice(kept);
    const size_t middle = first + (kept->end - first) / kept->chunk_slices / 2 * kept->chunk_slices;
    be_work stolen = *kept;
    if (kept->next <= middle) {
        kept->end = middle;
        stolen.first = middle;
    } else {
        kept->first = middle;
        stolen.end = middle;
        stolen.block++; /* these slices are through with the current one */
    }
    stolen.next = stolen.first;
    return stolen;
}

static be_job *fullest(be_job *jobs, size_t count) {
    be_job *found = NULL;
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t slices = atomic_load_explicit(&jobs[i].spare_slices, memory_order_relaxed);
        if (slices > most) {
            found = &jobs[i];
            most = slices;
        }
    }
    return found;
}

/* Refills the finished job `thief` from the fullest of `jobs`. False if none is worth dividing. */
static bool be_job_steal(be_job *thief, be_job *jobs, size_t count) {
    for (be_job *victim = NULL; (victim = fullest(jobs, count)) != NULL;) {
        omp_set_lock(&victim->lock);
        if (spare_slices(&victim->work) == 0) { /* its owner or another thief was quicker */
            omp_unset_lock(&victim->lock);
            continue;
        }
        const be_work stolen = divide(&victim->work);
        publish_and_unlock(victim);

        omp_set_lock(&thief->lock);
        thief->work = stolen;
        publish_and_unlock(thief);
        return true;
    }
    return false;
}

#endif
