/* Operands in host memory: on the CPU, and for GPU code that does its own copies. */
#ifndef BE_WORKER_HOST_MEMORY_H
#define BE_WORKER_HOST_MEMORY_H

#include "worker/backend.h"

extern const be_memory be_host_memory;
/* Page-locked for the back end's GPU. */
extern const be_memory be_pinned_host_memory;

/* How many threads will work on the operands. A copy from one buffer to another is shared among
 * those, so that it leaves the data in their caches and not in others'. */
void be_host_memory_is_for(size_t threads);

be_status be_cpu_flush_cache(void);

/* At least a few times the size of the caches. */
size_t be_cpu_beyond_cache_bytes(void);

#endif
