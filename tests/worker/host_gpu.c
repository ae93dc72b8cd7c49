/* A "GPU" in host memory, so that a machine without one can test the worker's round trips, clocks
 * and energy. Its variants are C files whose descriptors name the CUDA back end.
 *
 * Its timer stands in for events, and it draws 100 W. Variables of the environment give it faults:
 *
 *     HOST_GPU_MISSES_WORK     its timer runs at a quarter of the speed
 *     HOST_GPU_GATE_GIVES_UP   it never holds the stream
 *     HOST_GPU_HAS_NO_TRACES   its tracer does not start
 *     HOST_GPU_IS_SHARED       it has a neighbour
 *     HOST_GPU_SPOILS_TRIPS    a round trip brings back too little */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "lib/device.h"
#include "worker/operands/host_memory.h"

enum { MEMORY_BYTES = 1 << 28, WATTS = 100 };

static be_status stop_timer(be_timer *timer, double *seconds, bool *held) {
    BE_TRY(be_host_device()->stop_timer(timer, seconds, held));
    *seconds /= getenv("HOST_GPU_MISSES_WORK") != NULL ? 4 : 1;
    *held = getenv("HOST_GPU_GATE_GIVES_UP") == NULL;
    return BE_OK;
}

/* The worker checks guard zones between its own downloads, but not between those of round trips. */
static be_status download(void *to, const void *from, size_t size_bytes) {
    static const void *last;
    const bool loses_a_word = from == last && getenv("HOST_GPU_SPOILS_TRIPS") != NULL;
    last = from;
    return be_host_device()->download(to, from, size_bytes - (loses_a_word ? sizeof(float) : 0));
}

static const be_device *device(void) {
    static be_device gpu;
    if (gpu.allocate == NULL) {
        gpu = *be_host_device();
        gpu.stop_timer = stop_timer;
        gpu.download = download;
    }
    return &gpu;
}

static be_status checksum(const void *memory, size_t size_bytes, uint64_t *sum) {
    return be_host_memory.checksum(memory, size_bytes, sum);
}

static be_status free_bytes(double *bytes) {
    *bytes = MEMORY_BYTES;
    return BE_OK;
}

static be_status open_backend(int device_index, FILE *facts) {
    (void)device_index;
    fputs("gpu=host memory\ngpu_arch=sm_90\n", facts);
    return BE_OK;
}

/* Long enough that a stall of the machine does not look like work that the timer has missed. */
static be_status empty_launch(void) {
    usleep(50);
    return BE_OK;
}

static bool read_clock(double *mhz, uint32_t *throttle) {
    *mhz = 1000;
    *throttle = 0;
    return true;
}

/* Like a card's counter, it is slow to read and moves ten times a second. */
static bool read_joules(double *joules) {
    usleep(1000);
    *joules = WATTS * floor(10 * be_now_s()) / 10;
    return true;
}

static bool is_shared(void) {
    return getenv("HOST_GPU_IS_SHARED") != NULL;
}

static be_status start_tracing(void) {
    return getenv("HOST_GPU_HAS_NO_TRACES") == NULL ? BE_OK : be_fail(BE_UNSUPPORTED, "no traces");
}

/* Every call seems to be a copy, two kernels that overlap, and the first one again. */
static be_timed_activities collect(void) {
    static const be_timed_activity call[] = {
        {BE_ACTIVITY_KERNEL,
         9000,
         10000,
         "void ns::first<int (*)[2]>(int)",
         {4, 1, 1},
         {32, 2, 1},
         16},
        {BE_ACTIVITY_COPY_IN, 1000, 2000, "", .bytes = 64},
        {BE_ACTIVITY_KERNEL,
         2000,
         5000,
         "void ns::first<int (*)[2]>(int)",
         {4, 1, 1},
         {32, 2, 1},
         16},
        {BE_ACTIVITY_KERNEL, 4000, 7000, "=second", {1, 1, 1}, {1, 1, 1}, 8}};
    be_timed_activities all = {0};
    for (size_t i = 0; i < BE_COUNT(call); i++) {
        BE_PUSH(all, call[i]);
    }
    return all;
}

static const be_tracer tracer = {start_tracing, collect, strdup};
static const be_memory memory = {"GPU", device, checksum, free_bytes};
static const be_gpu gpu = {empty_launch, read_clock, read_joules, .is_shared = is_shared,
                           .tracer = &tracer};

const be_backend be_this_backend = {
    .open = open_backend,
    .memory = &memory,
    .team = be_thread_team,
    .flush_cache = be_cpu_flush_cache,
    .gpu = &gpu,
};
