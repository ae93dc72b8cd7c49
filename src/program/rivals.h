/* How much of a program's CPUs other work has taken. Its threads cannot be asked, as they have
 * ended, so this is the time that was neither idle nor ours. */
#ifndef BE_PROGRAM_RIVALS_H
#define BE_PROGRAM_RIVALS_H

#include <sched.h>
#include <stddef.h>

typedef struct {
    double now_s;
    double ours_s;         /* the CPU time of this process, and of all that it has waited for */
    double idle_s, busy_s; /* of the CPUs, added up; 0 where the kernel does not count */
} be_cpu_account;

be_cpu_account be_read_cpu_account(const cpu_set_t *cpus);

/* The time that `threads` threads are sure to have been kept from their CPUs, of which there are
 * `cpu_count`. */
double be_taken_by_rivals_s(be_cpu_account before, be_cpu_account after, size_t threads,
                            size_t cpu_count);

#endif
