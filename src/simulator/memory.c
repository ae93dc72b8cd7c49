/* The arrays that a kernel may use. Each has a margin, so that a stray access can be told from one
 * to the next array. */
#include <string.h>

#include "simulator/runtime.h"

enum { MOST_ARRAYS = 4096, MARGIN_BYTES = 1 << 16, ALIGNMENT_BYTES = 256 };
enum { GARBAGE = 0xff }; /* NaN, or the largest number */

typedef struct {
    be_sim_array items[MOST_ARRAYS];
    size_t count;
} array_list;

static array_list allocated;
static array_list shared; /* the first is the dynamic */
static be_sim_array arguments;
static size_t newly_shared_bytes; /* in this launch */

static be_sim_array *add_array(array_list *list, be_sim_array array) {
    enum { MOST_BYTES = 1 << 30 };
    void *memory = NULL;
    if (list->count == MOST_ARRAYS || array.size_bytes > MOST_BYTES ||
        posix_memalign(&memory, ALIGNMENT_BYTES, array.size_bytes + 2 * MARGIN_BYTES) != 0) {
        be_sim_lacks("more arrays or more memory than there is room for");
    }
    array.start = memset((char *)memory + MARGIN_BYTES, GARBAGE, array.size_bytes);
    array.margin_bytes = MARGIN_BYTES;
    list->items[list->count] = array;
    return &list->items[list->count++];
}

void *be_sim_allocate(size_t size_bytes, bool managed) {
    const be_sim_array array = {"an array that it has allocated", .size_bytes = size_bytes,
                                .space = managed ? BE_SIM_MANAGED : BE_SIM_DEVICE};
    return add_array(&allocated, array)->start;
}

bool be_sim_release(void *memory) {
    for (size_t i = 0; i < allocated.count; i++) {
        if (allocated.items[i].start == memory) {
            explicit_bzero(memory, allocated.items[i].size_bytes); /* a late copy must not pass */
            free((char *)memory - MARGIN_BYTES);
            allocated.items[i] = allocated.items[--allocated.count];
            return true;
        }
    }
    return memory == NULL;
}

void *be_sim_dynamic_shared(void) {
    if (shared.count == 0) {
        add_array(&shared,
                  (be_sim_array){"the dynamic shared memory",
                                 .size_bytes = BE_SIM_MOST_SHARED_BYTES, .space = BE_SIM_SHARED})
            ->size_bytes = 0;
    }
    return shared.items[0].start;
}

void *be_sim_shared(const char *name, size_t size_bytes, size_t item_bytes) {
    be_sim_dynamic_shared();
    be_this_simulator.shared_bytes += size_bytes;
    newly_shared_bytes += size_bytes;
    if (be_sim_now.thread != NULL && newly_shared_bytes > BE_SIM_USUAL_SHARED_BYTES) {
        be_sim_fail(be_sim_text("with %s, the kernel declares over 48 KiB of shared memory", name));
    }
    return add_array(&shared,
                     (be_sim_array){name, NULL, size_bytes, item_bytes, .space = BE_SIM_SHARED})
        ->start;
}

void be_sim_prepare_memory(be_sim_kernel kernel, size_t shared_bytes) {
    be_sim_dynamic_shared();
    shared.items[0].size_bytes = shared_bytes;
    newly_shared_bytes = 0;
    arguments = (be_sim_array){"its arguments", (char *)kernel.arguments, kernel.size_bytes,
                               .space = BE_SIM_STATIC};
}

/* The copy starts with the number of arrays, as more may be declared before the next turn. */
void be_sim_save_shared(be_sim_block *block) {
    size_t size_bytes = sizeof shared.count;
    for (size_t i = 0; i < shared.count; i++) {
        size_bytes += shared.items[i].size_bytes;
    }
    block->saved = be_sim_zeros(size_bytes, 1);
    char *to = mempcpy(block->saved, &shared.count, sizeof shared.count);
    for (size_t i = 0; i < shared.count; i++) {
        to = mempcpy(to, shared.items[i].start, shared.items[i].size_bytes);
    }
}

void be_sim_restore_shared(be_sim_block *block) {
    size_t count = 0;
    if (block->saved != NULL) {
        memcpy(&count, block->saved, sizeof count);
    }
    for (size_t i = 0, offset = sizeof count; i < shared.count; i++) {
        const be_sim_array *array = &shared.items[i];
        if (i < count) {
            memcpy(array->start, block->saved + offset, array->size_bytes);
        } else {
            memset(array->start, GARBAGE, array->size_bytes);
        }
        offset += array->size_bytes;
    }
    free(block->saved);
    block->saved = NULL;
}

static const be_sim_array *among(const be_sim_array *arrays, size_t count, uintptr_t address) {
    for (const be_sim_array *array = arrays; array < arrays + count; array++) {
        if (address - (uintptr_t)array->start + array->margin_bytes <
            array->size_bytes + 2 * array->margin_bytes) {
            return array;
        }
    }
    return NULL;
}

const be_sim_array *be_sim_array_at(uintptr_t address) {
    static be_sim_array variables = {"a __device__ variable", __ehdr_start, .space = BE_SIM_STATIC};
    variables.size_bytes = (size_t)((uintptr_t)_end - (uintptr_t)__ehdr_start);
    const be_sim_array *found =
        among(be_this_simulator.operands, be_this_simulator.operand_count, address);
    found = found != NULL ? found : among(shared.items, shared.count, address);
    found = found != NULL ? found : among(allocated.items, allocated.count, address);
    found = found != NULL ? found : among(&variables, 1, address);
    if (found == NULL && be_sim_now.thread != NULL) {
        static be_sim_array met = {"what its warp has exchanged",
                                   .size_bytes = sizeof be_sim_now.warp->met,
                                   .space = BE_SIM_STATIC};
        met.start = (char *)be_sim_now.warp->met;
        found = among(&met, 1, address);
    }
    return found != NULL ? found : among(&arguments, 1, address);
}
