/* What this process may use of the machine. */
#ifndef BE_SUPPORT_MACHINE_H
#define BE_SUPPORT_MACHINE_H

#include <sched.h>
#include <stdbool.h>
#include <time.h>

#include "support/system_files.h"

typedef struct {
    size_t count;
    /* The affinity mask: one from each core first, fast cores before slow, then their siblings. */
    int ids[CPU_SETSIZE];
    size_t cores;       /* that those belong to */
    size_t max_threads; /* the least of `count`, the cgroup's quota and Slurm's allocation */
    bool differ;        /* in speed, as on a hybrid processor */
} be_cpus;

/* For process `pid`; 0 is this one. */
void be_find_cpus(pid_t pid, be_cpus *cpus);

/* Its part that depends on /sys, before which `root` is put. That is "" outside tests. */
void be_order_cpus(const char *root, cpu_set_t left, be_cpus *cpus);

/* The CPUs of `count` threads from number `first` on. */
cpu_set_t be_cpus_of_threads(const be_cpus *cpus, size_t first, size_t count);

/* OMP_PLACES for that many threads. */
const char *be_places_setting(be_arena *arena, const be_cpus *cpus, size_t threads);

/* All that the job holds on this node, which under --exclusive is more than -c asks for. INFINITY
 * outside a Slurm job. */
double be_slurm_job_cpus(void);

double be_available_bytes(void);

/* The last-level caches of these CPUs, added up; 0 if unknown. */
double be_cache_bytes(const be_cpus *cpus);

/* The stack for a worker's main thread and for each of OpenMP's. */
size_t be_stack_bytes(void);

/* By CLOCK_THREAD_CPUTIME_ID or CLOCK_PROCESS_CPUTIME_ID. */
double be_cpu_time_s(clockid_t clock);

#endif
