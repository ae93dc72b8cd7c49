/* What simulated code calls. The rest of this folder is CUDA's own interface, made of these. */
#ifndef BE_SIMULATOR_H
#define BE_SIMULATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)
#ifdef __cplusplus
extern "C" {
#define BE_SIM_CONST const /* a thread never sees them change, so its reads need no check */
#else
#define BE_SIM_CONST
#endif

enum {
    BE_SIM_LANES = 32,
    BE_SIM_MOST_THREADS = 1024,
    BE_SIM_MULTIPROCESSORS = 6,
    BE_SIM_USUAL_SHARED_BYTES = 48 * 1024,
    BE_SIM_MOST_SHARED_BYTES = 227 * 1024
};

typedef struct uint3 {
    unsigned x, y, z;
} uint3;

extern BE_SIM_CONST uint3 threadIdx, blockIdx, blockDim, gridDim;

typedef struct {
    uint3 grid, block;
    size_t shared_bytes;
} be_sim_shape;

/* A kernel with its arguments. */
typedef struct {
    void (*run)(const void *arguments);
    const void *arguments;
    size_t size_bytes;
} be_sim_kernel;

/* Runs the whole grid. False if a card would refuse its shape. */
bool be_sim_launch(be_sim_shape shape, be_sim_kernel kernel);
/* From now on a launch may have more than the usual shared memory. */
void be_sim_allow_more_shared(void);
/* The last error of the runtime, which the headers keep here. */
extern int be_sim_last_error;

/* Returns how many threads voted. Barriers are told apart by their lines. */
#ifdef __clang__
__attribute__((nomerge)) /* or two calls would have one place */
#endif
int be_sim_barrier(bool vote, int line);
/* A thread that waits for another block lets the others have a turn. */
void be_sim_sleep(void);

typedef struct {
    unsigned lane, present;
    const uint64_t *values; /* by lane, of those that are present */
} be_sim_meeting;

/* Waits for the lanes in `mask`. With 0, it meets those that come with the same value. */
be_sim_meeting be_sim_meet(unsigned mask, uint64_t value);

/* The two halves of an atomic operation. No other thread runs between them. */
void be_sim_atomic_load(const volatile void *word, void *value, size_t size_bytes);
void be_sim_atomic_store(volatile void *word, const void *value, size_t size_bytes);
/* The kernel may order its blocks by flags or locks of its own. */
void be_sim_fence(void);

/* Each declaration asks once: every block finds its own copy at the same address. */
void *be_sim_shared(const char *name, size_t size_bytes, size_t item_bytes);
void *be_sim_dynamic_shared(void);

/* NULL if there is no room. The host may use it too if it is `managed`. */
void *be_sim_allocate(size_t size_bytes, bool managed);
bool be_sim_release(void *memory);

enum { BE_SIM_TO_CARD = 1, BE_SIM_FROM_CARD = 2, BE_SIM_ANY_WAY = 4 };
/* These do nothing, and are false, if the bytes go past the end of an array on the card. */
bool be_sim_copy(void *to, const void *from, size_t size_bytes, unsigned way);
bool be_sim_fill(void *to, int byte, size_t size_bytes);

/* Ends the process, for code that needs `what`. */
__attribute__((noreturn)) void be_sim_lacks(const char *what);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
