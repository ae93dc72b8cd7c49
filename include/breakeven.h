/* libbreakeven: buffers, a profiler and error checks, for C, C++ and CUDA.
 *
 * No library function prints or exits. One that fails returns a status other than BE_OK and leaves
 * the cause in be_last_error(). The BE_*CHECK macros, which expand in your code, print and exit. */
#ifndef BREAKEVEN_H
#define BREAKEVEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define BE_VERSION "1.0.0"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum {
    BE_OK = 0,
    BE_INVALID,     /* a bad argument or bad input */
    BE_STALE,       /* the side of a buffer that was asked for does not hold its data */
    BE_NO_MEMORY,   /* host or device memory ran out */
    BE_UNSUPPORTED, /* this machine or this code cannot do it */
    BE_DEVICE,      /* a CUDA call or a launch failed */
    BE_WRONG,       /* a check on data failed */
    BE_SYSTEM       /* a file or a process failed */
} be_status;

/* The cause of this thread's latest failure. */
const char *be_last_error(void);

/* Sets be_last_error(), which may itself be an argument, and returns `status`. */
be_status be_fail(be_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Returns from the calling function if `call` fails. */
#define BE_TRY(call)                                                                               \
    do {                                                                                           \
        const be_status be_tried_ = (call);                                                        \
        if (be_tried_ != BE_OK) {                                                                  \
            return be_tried_;                                                                      \
        }                                                                                          \
    } while (0)

/* ---- Devices ---- */

typedef struct be_device be_device;

/* The CPU. Its buffers keep a second copy in host memory, and follow the same rules as a GPU's. */
const be_device *be_host_device(void);

/* The current CUDA device. It and be_cuda_* are only in a library that was built with CUDA. */
const be_device *be_cuda_device(void);

/* Waits for the device, and reports a launch that failed at once or while it ran. */
be_status be_synchronize(const be_device *device);

/* Turns a cudaError_t into a status whose message has the file, line, call and error name. */
be_status be_cuda_status(int error, const char *call, const char *file, int line);

/* A block of a matrix in host memory: `rows` runs of `row_bytes`, which start `stride_bytes` apart.
 */
typedef struct {
    void *first;
    size_t rows, row_bytes, stride_bytes;
} be_host_rows;

/* Copies for code that overlaps them with its kernels. On the card the rows have no gaps. Pageable
 * memory is staged. Each has ended when it returns, but waits for no other work of the card's, and
 * one thread may upload while another downloads. */
be_status be_cuda_upload(void *to, be_host_rows from);
be_status be_cuda_download(be_host_rows to, const void *from);

/* ---- Buffers ---- */

typedef struct be_buffer be_buffer;

typedef enum {
    BE_IN,   /* the device reads it: the host side stays valid */
    BE_OUT,  /* the device writes it: it needs no upload */
    BE_INOUT /* the device reads and writes it */
} be_access;

typedef struct {
    size_t size_bytes;
    be_access access;
    void *host;             /* your memory, which must outlive the buffer; NULL for its own */
    bool pinned;            /* page-lock the host side, for faster copies */
    size_t guard_bytes;     /* a zone on each side of the device copy; a multiple of 256 */
    uint64_t guard_pattern; /* what the zones are filled with */
    bool staged; /* copy a host side that is not pinned on several threads, through pinned chunks */
} be_buffer_options;

be_status be_buffer_create(be_buffer **buffer, const be_device *device,
                           const be_buffer_options *options);
/* A pageable buffer over your own memory, without guard zones. */
be_status be_buffer_wrap(be_buffer **buffer, const be_device *device, void *host, size_t size_bytes,
                         be_access access);
void be_buffer_destroy(be_buffer *buffer);

/* Both copies have ended when they return. */
be_status be_buffer_to_gpu(be_buffer *buffer);
be_status be_buffer_to_cpu(be_buffer *buffer);

/* The device pointer, or NULL with be_last_error() set if an input has not been uploaded.
 * Taking it marks the host side of an output as out of date. */
void *be_buffer_gpu(be_buffer *buffer);
/* The host pointer, or NULL with be_last_error() set if an output has not been copied back. */
void *be_buffer_cpu(const be_buffer *buffer);

size_t be_buffer_size(const be_buffer *buffer);
bool be_buffer_on_gpu(const be_buffer *buffer);
be_status be_buffer_pin(be_buffer *buffer, bool pinned);
void be_buffer_stage(be_buffer *buffer, bool staged);
/* Sets every byte of the device copy. */
be_status be_buffer_fill(be_buffer *buffer, unsigned char byte);
/* From one buffer's device copy to another's, of the same size on the same device. */
be_status be_buffer_copy(be_buffer *to, const be_buffer *from);
/* BE_WRONG, naming the side, if anything has written to a guard zone. */
be_status be_buffer_check_guards(const be_buffer *buffer);

/* ---- Profiler ----
 *
 *     while (be_profiler_next(profiler)) {
 *         kernel<<<grid, block>>>(...);
 *     }
 *     BE_CHECK(be_profiler_result(profiler, &timing));
 */

typedef struct be_profiler be_profiler;

typedef struct {
    /* Fixed counts: with `repeats` above 0 the loop runs exactly warmups + repeats times. */
    size_t warmups;
    size_t repeats;
    /* Adaptive, when `repeats` is 0. */
    double warmup_s;    /* at least one call */
    double precision;   /* stop when the median's 95% interval is within this fraction... */
    double min_time_s;  /* ...but not before this much sampling */
    double max_time_s;  /* or when this much time has passed; there is always one sample */
    size_t max_samples; /* or at this many */
    size_t max_batch;   /* most calls in one sample; 1 times every call by itself */
    /* Both modes. */
    void *stream;      /* the cudaStream_t that the loop launches on */
    bool synchronises; /* the loop waits for the GPU itself, so the stream must not be held */
    void (*before_sample)(void *context, size_t index); /* not timed; may be NULL */
    void *context;
    /* Not timed; may be NULL. For a loop that changes its own inputs: this comes before every call,
     * those of the warm-up too, and each call is then timed by itself. */
    void (*before_call)(void *context);
} be_profiler_options;

typedef struct {
    double mean_s;
    double median_s;
    double low_s; /* 95% interval of the median; the whole range below six samples */
    double high_s;
    size_t samples;
    size_t batch;          /* calls in each sample */
    const double *seconds; /* per call, in the order taken; owned by the profiler */
    bool precise;          /* the interval is within `precision` */
    bool held; /* the GPU waited until each batch was queued, so the host's time is left out */
} be_timing;

/* Adaptive: 20 ms of warm-up, then until 1% or for 1 s. */
be_profiler_options be_profiler_defaults(void);
/* NULL options are the defaults. */
be_status be_profiler_create(be_profiler **profiler, const be_device *device,
                             const be_profiler_options *options);
/* True while the loop's body should run once more. */
bool be_profiler_next(be_profiler *profiler);
/* Fails, with no time, if a launch in the loop failed or the loop was left early. */
be_status be_profiler_result(be_profiler *profiler, be_timing *timing);
void be_profiler_destroy(be_profiler *profiler);

/* Seconds on a monotonic clock. */
double be_now_s(void);

/* ---- Checks that print and exit ---- */

static inline void be_exit_if(bool failed, const char *file, int line) {
    if (failed) {
        if (file != NULL) {
            fprintf(stderr, "%s:%d: ", file, line);
        }
        fprintf(stderr, "%s\n", be_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline void *be_exit_if_null(void *pointer, const char *file, int line) {
    be_exit_if(pointer == NULL, file, line);
    return pointer;
}

#define BE_CHECK(call) be_exit_if((call) != BE_OK, __FILE__, __LINE__)
#define BE_GPU(type, buffer) ((type *)be_exit_if_null(be_buffer_gpu(buffer), __FILE__, __LINE__))
#define BE_CPU(type, buffer) ((type *)be_exit_if_null(be_buffer_cpu(buffer), __FILE__, __LINE__))

#define BE_CUDA_STATUS(call) be_cuda_status((int)(call), #call, __FILE__, __LINE__)
#define BE_CUDA_TRY(call) BE_TRY(be_cuda_status((int)(call), #call, __FILE__, __LINE__))
#define BE_CUDA_CHECK(call)                                                                        \
    be_exit_if(be_cuda_status((int)(call), #call, __FILE__, __LINE__) != BE_OK, NULL, 0)
/* After a launch: waits for it, and catches both a refused launch and a fault while it ran. */
#define BE_CUDA_CHECK_LAUNCH() BE_CHECK(be_synchronize(be_cuda_device()))

#ifdef __cplusplus
}
#endif

#endif
