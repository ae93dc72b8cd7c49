/* Bulk work on host memory. */
#include "worker/operands/host_memory.h"

#include <math.h>
#include <stdatomic.h>

#include "lib/device.h"
#include "support/hash.h"
#include "worker/parallel.h"

enum { CACHE_LINE_BYTES = 64 };

typedef struct {
    char *to;
    const char *from; /* or NULL to fill with `byte` */
    unsigned char byte;
} writing;

static void write_range(void *context, size_t begin, size_t end) {
    const writing *job = context;
    if (job->from != NULL) {
        memcpy(job->to + begin, job->from + begin, end - begin);
    } else {
        memset(job->to + begin, job->byte, end - begin);
    }
}

static be_status copy(void *to, const void *from, size_t size_bytes) {
    be_parallel(size_bytes, (double)size_bytes / 8, write_range, &(writing){to, from, 0});
    return BE_OK;
}

static be_status fill(void *memory, unsigned char byte, size_t size_bytes) {
    be_parallel(size_bytes, (double)size_bytes / 8, write_range, &(writing){memory, NULL, byte});
    return BE_OK;
}

static size_t owner_threads = 1;

void be_host_memory_is_for(size_t threads) {
    owner_threads = threads;
}

static be_status copy_by_owners(void *to, const void *from, size_t size_bytes) {
    be_parallel_on(owner_threads, size_bytes, write_range, &(writing){to, from, 0});
    return BE_OK;
}

/* The host device, with its bulk work on many threads. */
static const be_device *plain_device(void) {
    static be_device device;
    device = *be_host_device();
    device.upload = copy;
    device.download = copy;
    device.copy = copy_by_owners;
    device.fill = fill;
    return &device;
}

static be_status allocate_pinned(void **memory, size_t size_bytes) {
    BE_TRY(be_host_device()->allocate(memory, size_bytes));
    const be_status status = be_this_backend.memory->device()->pin(*memory, size_bytes, true);
    if (status != BE_OK) {
        be_host_device()->release(*memory, size_bytes);
    }
    return status;
}

static void release_pinned(void *memory, size_t size_bytes) {
    be_this_backend.memory->device()->pin(memory, size_bytes, false);
    be_host_device()->release(memory, size_bytes);
}

static const be_device *pinned_device(void) {
    static be_device device;
    device = *plain_device();
    device.allocate = allocate_pinned;
    device.release = release_pinned;
    return &device;
}

typedef struct {
    const char *memory;
    _Atomic uint64_t sum;
} summing;

static void hash_range(void *context, size_t begin, size_t end) {
    summing *job = context;
    job->sum += be_hash_words(job->memory, begin, end);
}

static be_status checksum(const void *memory, size_t size_bytes, uint64_t *sum) {
    summing job = {memory, be_hash_tail(memory, size_bytes)};
    be_parallel(size_bytes / sizeof *sum, (double)size_bytes / 2, hash_range, &job);
    *sum = job.sum;
    return BE_OK;
}

static be_status free_bytes(double *bytes) {
    *bytes = be_available_bytes();
    return BE_OK;
}

const be_memory be_host_memory = {"host", plain_device, checksum, free_bytes};
const be_memory be_pinned_host_memory = {"host", pinned_device, checksum, free_bytes};

size_t be_cpu_beyond_cache_bytes(void) {
    /* A last level need not hold what the cores' own caches do, which is up to 2 MiB each. */
    const be_cpus *cpus = be_worker_cpus();
    const double cache_bytes = be_cache_bytes(cpus) + 0x1p21 * (double)cpus->max_threads;
    return (size_t)fmax(0x1p26, 2 * cache_bytes);
}

static void read_lines(void *context, size_t begin, size_t end) {
    const volatile char *lines = context;
    for (size_t i = begin; i < end; i++) {
        (void)lines[i * CACHE_LINE_BYTES];
    }
}

/* Reading leaves clean lines, so the timed call does not pay for writing ours back. */
be_status be_cpu_flush_cache(void) {
    static void *scratch;
    static size_t size_bytes;
    if (scratch == NULL) {
        size_bytes = be_cpu_beyond_cache_bytes();
        if ((double)size_bytes > be_available_bytes()) {
            return be_fail(BE_NO_MEMORY, "needs %zu more bytes of host memory to flush the cache",
                           size_bytes);
        }
        BE_TRY(be_host_device()->allocate(&scratch, size_bytes));
        BE_TRY(fill(scratch, 1, size_bytes));
    }
    be_parallel_on(be_worker_cpus()->max_threads, size_bytes / CACHE_LINE_BYTES, read_lines,
                   scratch);
    return BE_OK;
}
