/* Copies in host code. Those of CUDA may use the card's memory, and those of C may not. */
#include <string.h>

#include "simulator/runtime.h"

/* The linker's --wrap would catch this file's own calls too. Our own kernels are linked without. */
#define UNWATCHED(function) (__real_##function != NULL ? __real_##function : (function))

#define WATCH_ON_HOST(function, Second, source)                                                    \
    __attribute__((weak)) void *__real_##function(void *to, Second second, size_t size_bytes);     \
    void *__wrap_##function(void *to, Second second, size_t size_bytes);                           \
    void *__wrap_##function(void *to, Second second, size_t size_bytes) {                          \
        if (be_sim_now.thread == NULL && size_bytes > 0) {                                         \
            be_sim_check_on_host(                                                                  \
                (be_sim_access){(uintptr_t)(source), BE_SIM_CALLER, 1, BE_READS});                 \
            be_sim_check_on_host((be_sim_access){(uintptr_t)to, BE_SIM_CALLER, 1, BE_WRITES});     \
        }                                                                                          \
        return __real_##function(to, second, size_bytes);                                          \
    }
WATCH_ON_HOST(memcpy, const void *, second)
WATCH_ON_HOST(memmove, const void *, second)
WATCH_ON_HOST(memset, int, NULL)

static bool fits(const void *memory, size_t size_bytes, uintptr_t place) {
    const be_sim_array *array = be_sim_array_at((uintptr_t)memory);
    if (array == NULL || array->space == BE_SIM_STATIC) {
        return true;
    }
    /* An operand's margins are part of its allocation. */
    const bool is_operand = (uintptr_t)array - (uintptr_t)be_this_simulator.operands <
                            sizeof be_this_simulator.operands;
    const size_t room_bytes = array->size_bytes + (is_operand ? array->margin_bytes : 0);
    const bool is_within = (uintptr_t)memory + size_bytes <= (uintptr_t)array->start + room_bytes;
    if (!is_within && be_sim_minds_doubts()) {
        be_sim_fail(be_sim_text(
            "the call at %s fails, as its %zu bytes go past the end of %s, which has %zu",
            be_sim_name_place(place), size_bytes, array->name, array->size_bytes));
    }
    return is_within;
}

/* CUDA leaves it undefined what a copy does whose kind belies its pointers. */
static void check_side(const char *side, const void *memory, bool is_said_on_card,
                       uintptr_t place) {
    const be_sim_array *array = be_sim_array_at((uintptr_t)memory);
    if (is_said_on_card ? array == NULL : array != NULL && array->space == BE_SIM_DEVICE) {
        be_sim_fail(be_sim_text("the copy at %s says that its %s is on the %s, but it is not",
                                be_sim_name_place(place), side, is_said_on_card ? "card" : "host"));
    }
}

bool be_sim_copy(void *to, const void *from, size_t size_bytes, unsigned way) {
    if (way != BE_SIM_ANY_WAY && size_bytes > 0 && be_sim_minds_doubts()) {
        check_side("destination", to, way & BE_SIM_TO_CARD, BE_SIM_CALLER);
        check_side("source", from, way & BE_SIM_FROM_CARD, BE_SIM_CALLER);
    }
    const bool is_valid =
        fits(to, size_bytes, BE_SIM_CALLER) && fits(from, size_bytes, BE_SIM_CALLER);
    UNWATCHED(memmove)(to, from, is_valid ? size_bytes : 0);
    return is_valid;
}

bool be_sim_fill(void *to, int byte, size_t size_bytes) {
    const bool is_valid = fits(to, size_bytes, BE_SIM_CALLER);
    UNWATCHED(memset)(to, byte, is_valid ? size_bytes : 0);
    return is_valid;
}
