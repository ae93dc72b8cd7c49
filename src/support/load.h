/* The kernel's running counts of the time that this process got, and of the time that it lost. */
#ifndef BE_SUPPORT_LOAD_H
#define BE_SUPPORT_LOAD_H

#include "support/machine.h"

typedef struct {
    long id;
    double ran_s;
    double waited_s; /* ready to run, but without a CPU */
    double turns;    /* on a CPU */
    cpu_set_t cpus;  /* that it may use */
} be_thread_load;

typedef struct {
    double now_s;
    double ran_s;                    /* of all threads, even those that have ended */
    double throttled_s;              /* by a cgroup's quota */
    BE_LIST(be_thread_load) threads; /* none where the kernel does not count */
    double stolen_s[CPU_SETSIZE];    /* by the host of a virtual machine */
    double tick_s;                   /* the step in which that is counted */
} be_load;

/* `root` is put before /proc and /sys, and is "" outside tests. The caller frees threads.items. */
be_load be_read_load(const char *root);

#endif
