/* Each thread has a stack of its own, and runs until it has to wait. Blocks start in a random
 * order, as CUDA allows. The order of their warps and of the lanes is random too, so a missing
 * barrier gives a wrong result. The seed is fixed. */
#include <sys/mman.h>
#include <ucontext.h>

#include "simulator/runtime.h"

enum {
    RESIDENT_THREADS = 12288,
    RESIDENT_BLOCKS = 48,
    MOST_FRUITLESS_TURNS = 100 * RESIDENT_BLOCKS
};
/* A card gives a thread up to 512 KiB. Our own kernels need little. */
enum { USERS_STACK_BYTES = 640 << 10, OUR_STACK_BYTES = 64 << 10 };

uint3 threadIdx, blockIdx, blockDim, gridDim;
struct be_sim_now be_sim_now;

static jmp_buf scheduler;
static be_sim_thread *idle;
static be_sim_kernel running_kernel;

/* Our own kernels are not watched, so their blocks take turns at barriers to bring faults out. */
static bool is_ours(void) {
    return be_this_simulator.stop == NULL;
}

static size_t random_below(size_t end) {
    static uint64_t state;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 24) % end;
}

static void shuffle(size_t *order, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t other = random_below(i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}

/* Unlike swapcontext, this pair makes no system call. */
void be_sim_pause(be_sim_state state) {
    be_sim_now.thread->state = state;
    be_sim_now.thread->frame = __builtin_frame_address(0);
    if (state >= BE_AT_WARP) {
        be_sim_now.thread->shared_verb = BE_NO_VERB;
        be_sim_now.thread->read_count = 0;
    }
    if (_setjmp(be_sim_now.thread->context) == 0) {
        _longjmp(scheduler, 1);
    }
}

static void resume(be_sim_thread *thread) {
    be_sim_now.thread = thread;
    threadIdx = thread->index;
    if (_setjmp(scheduler) == 0) {
        _longjmp(be_sim_now.thread->context, 1);
    }
}

static void serve_kernels(void) {
    for (;;) {
        be_sim_pause(BE_DONE);
        running_kernel.run(running_kernel.arguments);
    }
}

static void add_idle_thread(void) {
    enum { LINE_BYTES = 64, STAGGERED_LINES = 32 }; /* or all stacks would share a cache set */
    static ucontext_t start;
    const size_t size_bytes = be_sim_now.stack_bytes;
    void *stack = mmap(NULL, size_bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED) { /* NOLINT(performance-no-int-to-ptr): the system's constant */
        be_sim_lacks("more memory than is free");
    }
    madvise(stack, size_bytes, MADV_NOHUGEPAGE);
    getcontext(&start);
    start.uc_stack.ss_sp = stack;
    start.uc_stack.ss_size = size_bytes - LINE_BYTES * random_below(STAGGERED_LINES);
    makecontext(&start, serve_kernels, 0);
    be_sim_now.thread = idle = be_sim_zeros(1, sizeof *idle);
    idle->stack = stack;
    if (_setjmp(scheduler) == 0) {
        setcontext(&start);
    }
}

static size_t count_of(uint3 shape) {
    return (size_t)shape.x * shape.y * shape.z;
}

static size_t warp_count(void) {
    return (count_of(blockDim) + BE_SIM_LANES - 1) / BE_SIM_LANES;
}

uint3 be_sim_index_in(uint3 shape, size_t number) {
    return (uint3){(unsigned)(number % shape.x), (unsigned)(number / shape.x % shape.y),
                   (unsigned)(number / shape.x / shape.y)};
}

static be_sim_block *start_block(size_t number) {
    be_sim_block *block = be_sim_zeros(1, sizeof *block);
    block->number = number;
    uint3 index = {0, 0, 0};
    for (unsigned i = 0; i < count_of(blockDim); i++) {
        if (idle == NULL) {
            add_idle_thread();
        }
        be_sim_warp *warp = &block->warps[i / BE_SIM_LANES];
        be_sim_thread *thread = warp->lanes[warp->lane_count++] = idle;
        idle = thread->next_idle;
        thread->state = BE_READY;
        thread->number = i;
        thread->spins = 0;
        thread->index = index;
        if (++index.x == blockDim.x) {
            index = be_sim_index_in(blockDim, i + 1);
        }
    }
    return block;
}

static void end_block(be_sim_block *block) {
    for (size_t i = count_of(blockDim); i-- > 0;) {
        be_sim_thread *thread = block->warps[i / BE_SIM_LANES].lanes[i % BE_SIM_LANES];
        thread->next_idle = idle;
        idle = thread;
    }
    free(block);
}

/* Runs it until it is at the block's barrier or has ended. False if it waits for others. */
static bool advance_warp(be_sim_warp *warp) {
    be_sim_now.warp = warp;
    for (unsigned i = 0; i < warp->lane_count; i++) { /* a block's stacks overflow the caches */
        __builtin_prefetch(warp->lanes[i]->frame);
    }
    for (unsigned i = 0; i < warp->lane_count; i++) { /* so that the lanes stay in step */
        while (warp->lanes[i]->state == BE_LATE) {
            resume(warp->lanes[i]);
        }
    }
    for (;;) {
        const bool backwards = random_below(2) == 0;
        unsigned states = 0;
        for (unsigned i = 0; i < warp->lane_count; i++) {
            be_sim_thread *thread = warp->lanes[backwards ? warp->lane_count - 1 - i : i];
            if (thread->state == BE_READY || thread->state == BE_ASLEEP) {
                resume(thread);
            }
            states |= 1U << thread->state;
        }
        if (states & (1U << BE_ASLEEP | 1U << BE_LATE)) {
            return false;
        }
        if (!(states & 1U << BE_READY) &&
            !((states & 1U << BE_AT_WARP) && be_sim_open_meetings(warp))) {
            return true;
        }
    }
}

/* Runs it up to its next barrier. The result is BE_AT_BLOCK, BE_ASLEEP or BE_DONE. */
static be_sim_state advance_block(be_sim_block *block) {
    if (be_sim_now.block != block) {
        if (be_sim_now.block != NULL) {
            be_sim_save_shared(be_sim_now.block);
        }
        be_sim_restore_shared(block);
        be_sim_now.block = block;
        blockIdx = be_sim_index_in(gridDim, block->number);
    }
    const size_t count = warp_count();
    size_t order[BE_SIM_MOST_THREADS / BE_SIM_LANES];
    shuffle(order, count);
    bool is_awake = true;
    for (size_t i = 0; i < count; i++) {
        is_awake &= advance_warp(&block->warps[order[i]]);
    }
    if (!is_awake) {
        return BE_ASLEEP;
    }
    return be_sim_open_barrier(block, count) ? BE_AT_BLOCK : BE_DONE;
}

static be_sim_state take_turn(be_sim_block *block) {
    enum { BARRIERS_A_TURN = 3 };
    be_sim_state state = advance_block(block);
    while (state == BE_AT_BLOCK && (!is_ours() || random_below(BARRIERS_A_TURN) > 0)) {
        state = advance_block(block);
    }
    return state;
}

/* A block is given its threads at its first turn, so those that never wait all use the same. */
void be_sim_run_grid(be_sim_kernel kernel) {
    const size_t count = count_of(gridDim);
    const size_t fitting = RESIDENT_THREADS / count_of(blockDim);
    const size_t room = fitting < RESIDENT_BLOCKS ? fitting : RESIDENT_BLOCKS;
    size_t *order = be_sim_zeros(count, sizeof *order);
    be_sim_block *resident[RESIDENT_BLOCKS] = {NULL};
    running_kernel = kernel;
    be_sim_now.stack_bytes = is_ours() ? OUR_STACK_BYTES : USERS_STACK_BYTES;
    shuffle(order, count);
    for (size_t started = 0, ended = 0, fruitless_turns = 0; ended < count;) {
        be_sim_block **block = &resident[random_below(room)];
        if (*block == NULL && started == count) {
            continue;
        }
        *block = *block != NULL ? *block : start_block(order[started++]);
        const be_sim_state state = take_turn(*block);
        fruitless_turns = state == BE_ASLEEP ? fruitless_turns + 1 : 0;
        if (is_ours() && fruitless_turns > MOST_FRUITLESS_TURNS) {
            be_sim_fail("all blocks that have started wait for others");
        }
        if (state == BE_DONE) {
            end_block(*block);
            *block = be_sim_now.block = NULL;
            ended++;
        }
    }
    be_sim_now.thread = NULL;
    free(order);
}

void be_sim_sleep(void) {
    be_sim_pause(BE_ASLEEP);
}
