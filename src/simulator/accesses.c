/* Sees every load and store of a user's code. That is compiled with -fsanitize=thread,alignment,
 * which calls these functions before each; the sanitizers' own libraries are not linked. */
#include <string.h>

#include "simulator/runtime.h"

static const char *const VERBS[] = {"reads", "writes", "updates"};

/* For each place in the code, the range that it last used, and may use again without a look. */
static struct {
    uintptr_t start;
    size_t size_bytes;
    bool is_shared;
    bool has_written;
} ranges[1024];
#define RANGE_OF(place) ranges[(place) / 4 % (sizeof ranges / sizeof *ranges)]

void be_sim_forget_ranges(void) {
    memset(ranges, 0, sizeof ranges);
}

__attribute__((noreturn)) static void refuse(be_sim_access access, const char *what,
                                             const char *why) {
    const be_sim_thread *thread = be_sim_now.thread;
    be_sim_fail(be_sim_text(
        "%s %s %s at %s%s",
        thread != NULL ? be_sim_name_thread(be_sim_now.block->number, thread->number) : "host code",
        VERBS[access.verb], what, be_sim_name_place(access.place), why));
}

void be_sim_check_on_host(be_sim_access access) {
    const be_sim_array *array = be_sim_array_at(access.address);
    if (array != NULL && array->space == BE_SIM_DEVICE) {
        refuse(access, be_sim_name_item(array, access.address),
               ", but that is in the card's memory. Copy it with cudaMemcpy; code that does all "
               "its own copies needs `--operands host`");
    }
}

/* A warp's lanes mostly keep in step on a card, so all have read before any writes, and the other
 * way round. That is not promised, and the watch says so. */
static inline void step_in_shared(be_sim_thread *thread, be_sim_verb verb) {
    if (thread->shared_verb != verb) {
        const bool turns = thread->shared_verb != BE_NO_VERB;
        thread->shared_verb = verb;
        if (turns) {
            be_sim_pause(BE_READY);
        }
    }
}

static void check_in_kernel(be_sim_access access) {
    const be_sim_array *array = be_sim_array_at(access.address);
    if (array == NULL) {
        refuse(access, "memory that is not the card's",
               ": an index is far out of range, or the pointer is the host's");
    }
    const bool is_watched = be_this_simulator.scrutiny != BE_WATCH_NOTHING;
    const size_t margin = is_watched || array->space == BE_SIM_SHARED ? 0 : array->margin_bytes;
    const uintptr_t start = (uintptr_t)array->start - margin;
    const size_t size_bytes = array->size_bytes + 2 * margin;
    if (access.address < start || access.address + access.size_bytes > start + size_bytes) {
        refuse(access, be_sim_name_item(array, access.address),
               be_sim_text(", which is out of bounds: it has %zu",
                           array->size_bytes / (array->item_bytes > 0 ? array->item_bytes : 1)));
    }
    const bool is_shared = array->space == BE_SIM_SHARED;
    if (!is_watched || array->is_input) {
        RANGE_OF(access.place).is_shared = is_shared;
        RANGE_OF(access.place).start = start;
        RANGE_OF(access.place).size_bytes = size_bytes - access.size_bytes + 1;
    }
    if (is_shared) {
        step_in_shared(be_sim_now.thread, access.verb);
    } else if (is_watched && access.verb != BE_READS && array->space != BE_SIM_STATIC &&
               !RANGE_OF(access.place).has_written) {
        /* The first write from each place lets other threads go first. An update that is then lost
         * spoils the result, even if a barrier or a fence hides the race. */
        RANGE_OF(access.place).has_written = true;
        be_sim_pause(BE_LATE);
    }
    if (is_watched && !array->is_input) {
        be_sim_look_for_race(array, access);
    }
}

__attribute__((noinline)) static void look_at(uintptr_t address, uintptr_t place, size_t size_bytes,
                                              be_sim_verb verb) {
    const be_sim_access access = {address, place, size_bytes, verb};
    if (be_sim_now.thread == NULL) {
        be_sim_check_on_host(access);
    } else {
        check_in_kernel(access);
    }
}

static inline void check(const volatile void *memory, uintptr_t place, size_t size_bytes,
                         be_sim_verb verb) {
    const uintptr_t address = (uintptr_t)memory;
    be_sim_thread *thread = be_sim_now.thread;
    if (thread != NULL && address - RANGE_OF(place).start < RANGE_OF(place).size_bytes) {
        if (RANGE_OF(place).is_shared) {
            step_in_shared(thread, verb);
        }
    } else if (thread == NULL || address - (uintptr_t)thread->stack >= be_sim_now.stack_bytes) {
        look_at(address, place, size_bytes, verb);
    }
}

/* The thread may be waiting for another to change the word. */
static bool should_sleep(void) {
    enum { SPINS_A_TURN = 4096 };
    return be_this_simulator.stop != NULL && ++be_sim_now.thread->spins % SPINS_A_TURN == 0;
}

/* Older code counts on that at each access to volatile memory, and a thread may wait on some. */
static void keep_in_step(void) {
    if (be_sim_now.thread != NULL) {
        be_sim_now.thread->shared_verb = BE_NO_VERB;
        be_sim_pause(should_sleep() ? BE_ASLEEP : BE_READY);
    }
}

#define HOOK(name, parameters, ...)                                                                \
    void __tsan_##name parameters;                                                                 \
    void __tsan_##name parameters {                                                                \
        __VA_ARGS__;                                                                               \
    }
#define HOOKS_OF(kind, bytes, before)                                                              \
    HOOK(kind##read##bytes, (void *memory), before; check(memory, BE_SIM_CALLER, bytes, BE_READS)) \
    HOOK(kind##write##bytes, (void *memory), before; check(memory, BE_SIM_CALLER, bytes, BE_WRITES))
#define HOOKS(bytes)                                                                               \
    HOOKS_OF(, bytes, )                                                                            \
    HOOKS_OF(unaligned_, bytes, )                                                                  \
    HOOKS_OF(volatile_, bytes, keep_in_step())                                                     \
    HOOKS_OF(unaligned_volatile_, bytes, keep_in_step())

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)
HOOK(read_range, (void *memory, size_t size_bytes),
     check(memory, BE_SIM_CALLER, size_bytes, BE_READS))
HOOK(write_range, (void *memory, size_t size_bytes),
     check(memory, BE_SIM_CALLER, size_bytes, BE_WRITES))
HOOK(init, (void), )
HOOK(func_entry, (void *caller), (void)caller)
HOOK(func_exit, (void), )
HOOK(vptr_read, (void *object), (void)object)
HOOK(vptr_update, (void *object, void *table), (void)object, (void)table)

/* Newer versions of clang copy structs by these. */
#define RENAMED(function, Second)                                                                  \
    void *__tsan_##function(void *to, Second second, size_t size_bytes);                           \
    void *__tsan_##function(void *to, Second second, size_t size_bytes) {                          \
        return function(to, second, size_bytes);                                                   \
    }
RENAMED(memcpy, const void *)
RENAMED(memmove, const void *)
RENAMED(memset, int)

void __ubsan_handle_type_mismatch_v1(void *description, uintptr_t address);
void __ubsan_handle_type_mismatch_v1(void *description, uintptr_t address) {
    (void)description;
    if (be_sim_now.thread != NULL) {
        be_sim_fail(
            be_sim_text("%s uses a misaligned address at %s: it is a multiple of only %zu bytes",
                        be_sim_name_thread(be_sim_now.block->number, be_sim_now.thread->number),
                        be_sim_name_place(BE_SIM_CALLER), (size_t)(address & -address)));
    }
}

void be_sim_atomic_load(const volatile void *word, void *value, size_t size_bytes) {
    if (should_sleep()) {
        be_sim_pause(BE_ASLEEP);
    }
    if (be_this_simulator.stop != NULL) { /* or else it does not know the operands */
        check(word, BE_SIM_CALLER, size_bytes, BE_UPDATES);
    }
    memcpy(value, (const void *)word, size_bytes);
}

void be_sim_atomic_store(volatile void *word, const void *value, size_t size_bytes) {
    memcpy((void *)word, value, size_bytes);
}

void be_sim_fence(void) {
    be_sim_now.has_fence = true;
}
