/* Growing lists and arenas for the programs' own bookkeeping. If that much memory cannot be had,
 * the program ends with exit status 1; operands are never allocated here. */
#ifndef BE_SUPPORT_MEMORY_H
#define BE_SUPPORT_MEMORY_H

#include <stddef.h>

#define BE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. Never NULL. */
void *be_allocate(size_t count, size_t size_bytes) __attribute__((returns_nonnull));
/* Passes on what an allocating library call returned, unless that is NULL. */
void *be_allocated(void *memory) __attribute__((returns_nonnull));

/* A zeroed list is empty; free(list.items) releases it. */
#define BE_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

#define BE_PUSH(list, ...)                                                                         \
    do {                                                                                           \
        (list).items = be_grow((list).items, (list).count, &(list).capacity,                       \
                               sizeof(__typeof__(*(list).items)));                                 \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

#define BE_APPEND(list, other)                                                                     \
    do {                                                                                           \
        for (size_t be_item_ = 0; be_item_ < (other).count; be_item_++) {                          \
            BE_PUSH(list, (other).items[be_item_]);                                                \
        }                                                                                          \
    } while (0)

void *be_grow(void *items, size_t count, size_t *capacity, size_t item_bytes)
    __attribute__((returns_nonnull));

/* -1, 0 or 1, as a comparison for sorting returns. */
#define BE_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* qsort, which also takes an empty list's NULL. */
void be_sort(void *items, size_t count, size_t item_bytes,
             int (*compare)(const void *, const void *));
void be_sort_sizes(size_t *sizes, size_t count);

/* Frees a tree that tsearch made, but not its items. */
void be_forget_tree(void *root);

/* Many allocations that end together. A zeroed arena is empty. */
typedef struct {
    struct be_arena_block *newest;
} be_arena;

/* Zeroed. */
void *be_arena_allocate(be_arena *arena, size_t count, size_t size_bytes)
    __attribute__((returns_nonnull));
char *be_arena_copy(be_arena *arena, const char *text, size_t length)
    __attribute__((returns_nonnull));
char *be_arena_text(be_arena *arena, const char *text) __attribute__((returns_nonnull));
char *be_arena_format(be_arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));
void be_arena_free(be_arena *arena);

#endif
