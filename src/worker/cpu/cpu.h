/* What the CPU back ends share. */
#ifndef BE_WORKER_CPU_H
#define BE_WORKER_CPU_H

#include "worker/backend.h"

/* The host device, with copies and fills on all threads. */
const be_device *be_cpu_device(void);
be_status be_cpu_checksum(const void *memory, size_t size_bytes, uint64_t *sum);
be_status be_cpu_flush_cache(void);

/* At least a few times the size of the caches. */
size_t be_cpu_beyond_cache_bytes(void);

#endif
