/* Watches which threads a variant starts. */
#ifndef BE_WORKER_OPENMP_THREADS_H
#define BE_WORKER_OPENMP_THREADS_H

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>

/* Comes before a case's code is loaded. Threads that it starts itself will get these CPUs. */
void be_expect_threads(size_t count, const cpu_set_t *cpus);

/* While this is on, the threads that the caller starts are the worker's. */
void be_mind_own_threads(bool on);

/* Whether any variant in this process has started threads itself, or entered a target region. */
bool be_saw_own_threads(void);
bool be_saw_target_region(void);

/* Ends OpenMP's idle threads. False if this runtime cannot. */
bool be_end_pool(void);

/* Around one call. The count is 0 if it cannot be known. `uses_openmp` is about our runtime. */
void be_start_counting_threads(void);
size_t be_count_threads(bool uses_openmp);

#endif
