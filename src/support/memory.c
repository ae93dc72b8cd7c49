/* Growing lists and arenas. */
#include "support/memory.h"

#include <search.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384 };

struct be_arena_block {
    struct be_arena_block *older;
    size_t used_bytes, size_bytes;
    alignas(max_align_t) char bytes[];
};

void *be_allocated(void *memory) {
    if (memory == NULL) {
        fputs("breakeven: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *be_allocate(size_t count, size_t size_bytes) {
    return be_allocated(calloc(count > 0 ? count : 1, size_bytes));
}

void *be_grow(void *items, size_t count, size_t *capacity, size_t item_bytes) {
    if (items != NULL && count < *capacity) {
        return items;
    }
    *capacity = 2 * count + 8;
    return be_allocated(reallocarray(items, *capacity, item_bytes));
}

void be_sort(void *items, size_t count, size_t item_bytes,
             int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_bytes, compare);
    }
}

static int rising(const void *left, const void *right) {
    return BE_ORDER(*(const size_t *)left, *(const size_t *)right);
}

void be_sort_sizes(size_t *sizes, size_t count) {
    be_sort(sizes, count, sizeof *sizes, rising);
}

static void leave(void *item) {
    (void)item;
}

void be_forget_tree(void *root) {
    tdestroy(root, leave);
}

void *be_arena_allocate(be_arena *arena, size_t count, size_t size_bytes) {
    const size_t align = alignof(max_align_t);
    const size_t need = (count * size_bytes + align - 1) / align * align;
    struct be_arena_block *block = arena->newest;
    if (block == NULL || block->size_bytes - block->used_bytes < need) {
        const size_t size = need > BLOCK_BYTES ? need : BLOCK_BYTES;
        block = be_allocate(1, sizeof *block + size);
        block->older = arena->newest;
        block->size_bytes = size;
        arena->newest = block;
    }
    block->used_bytes += need;
    return block->bytes + block->used_bytes - need;
}

char *be_arena_copy(be_arena *arena, const char *text, size_t length) {
    return memcpy(be_arena_allocate(arena, length + 1, 1), text, length);
}

char *be_arena_text(be_arena *arena, const char *text) {
    return be_arena_copy(arena, text, strlen(text));
}

char *be_arena_format(be_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = be_arena_allocate(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void be_arena_free(be_arena *arena) {
    while (arena->newest != NULL) {
        struct be_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
