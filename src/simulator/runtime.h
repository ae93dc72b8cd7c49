/* What the parts of the simulator share. All its threads take turns on the caller's. */
#ifndef BE_SIMULATOR_RUNTIME_H
#define BE_SIMULATOR_RUNTIME_H

#include <setjmp.h>

#include "simulator/control.h"

#pragma GCC visibility push(hidden)

/* In the user's code, for a function that it calls. */
#define BE_SIM_CALLER ((uintptr_t)__builtin_return_address(0))

typedef enum { BE_READY, BE_ASLEEP, BE_LATE, BE_AT_WARP, BE_AT_BLOCK, BE_DONE } be_sim_state;

typedef enum { BE_READS, BE_WRITES, BE_UPDATES /* atomically */, BE_NO_VERB } be_sim_verb;

enum { BE_SIM_RECENT_READS = 4 };

typedef struct be_sim_thread {
    jmp_buf context;
    struct be_sim_thread *next_idle;
    char *stack;
    const void *frame; /* the top of its stack while it waits */
    be_sim_state state;
    unsigned number; /* in its block */
    uint3 index;
    unsigned spins;
    /* Since it last waited: what it did to shared memory, and its last reads. */
    be_sim_verb shared_verb;
    unsigned read_count;
    struct {
        uintptr_t address, place;
    } reads[BE_SIM_RECENT_READS];
    /* Where it waits, and what it brings. */
    uintptr_t place;
    int line;
    unsigned mask;
    uint64_t value;
} be_sim_thread;

typedef struct {
    be_sim_thread *lanes[BE_SIM_LANES];
    unsigned lane_count;
    unsigned meetings; /* so far */
    uint64_t met[BE_SIM_LANES];
} be_sim_warp;

typedef struct {
    size_t number;
    be_sim_warp warps[BE_SIM_MOST_THREADS / BE_SIM_LANES];
    unsigned barriers; /* so far */
    int votes;         /* at the last */
    char *saved;       /* its shared memory, while another block has its turn */
} be_sim_block;

/* What runs now. `thread` is NULL in host code. */
extern struct be_sim_now {
    be_sim_thread *thread;
    be_sim_warp *warp;
    be_sim_block *block;
    size_t stack_bytes;
    bool has_fence; /* in this launch */
} be_sim_now;

extern __attribute__((visibility("default"))) be_sim_control be_this_simulator;

/* threads.c */
void be_sim_run_grid(be_sim_kernel kernel);
void be_sim_pause(be_sim_state state);
uint3 be_sim_index_in(uint3 shape, size_t number);

/* waits.c: lets those go on for whom all have come. */
bool be_sim_open_meetings(be_sim_warp *warp);
bool be_sim_open_barrier(be_sim_block *block, size_t warp_count);

/* memory.c */
void be_sim_prepare_memory(be_sim_kernel kernel, size_t shared_bytes);
void be_sim_save_shared(be_sim_block *block);
/* A block that has saved none gets garbage. */
void be_sim_restore_shared(be_sim_block *block);
/* The array that has this address, or else the nearest within its margin, or NULL. */
const be_sim_array *be_sim_array_at(uintptr_t address);

typedef struct {
    uintptr_t address, place;
    size_t size_bytes;
    be_sim_verb verb;
} be_sim_access;

/* accesses.c */
void be_sim_check_on_host(be_sim_access access);
/* Before each launch, as arrays come and go. */
void be_sim_forget_ranges(void);

/* races.c */
void be_sim_forget_accesses(void);
void be_sim_look_for_race(const be_sim_array *array, be_sim_access access);

/* faults.c. The texts last until a few more have been made. */
const char *be_sim_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *be_sim_name_thread(size_t block, unsigned number);
const char *be_sim_name_place(uintptr_t place);
const char *be_sim_name_item(const be_sim_array *array, uintptr_t address);
__attribute__((noreturn)) void be_sim_fail(const char *why);
/* Whether to stop for what a card may well get right, but does not promise to. */
bool be_sim_minds_doubts(void);
/* Zeroed. If there is no room, the process ends. */
void *be_sim_zeros(size_t count, size_t size_bytes) __attribute__((returns_nonnull));

/* The linker's names for the ends of the library. */
extern char __ehdr_start[], _end[];

#pragma GCC visibility pop

#endif
