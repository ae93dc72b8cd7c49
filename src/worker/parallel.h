/* The worker's own work, such as filling and checking, on all the CPUs that it may use. */
#ifndef BE_WORKER_PARALLEL_H
#define BE_WORKER_PARALLEL_H

#include "support/machine.h"

/* The front end's CPUs. The worker's own mask says less: OpenMP binds it to one core at start. */
const be_cpus *be_worker_cpus(void);

/* As be_problem's `parallel`. */
void be_parallel(size_t count, double cost, void (*body)(void *, size_t begin, size_t end),
                 void *context);

/* The same on a given number of threads, in equal blocks as OpenMP's static schedule has them. */
void be_parallel_on(size_t threads, size_t count, void (*body)(void *, size_t begin, size_t end),
                    void *context);

#endif
