/* Blocks and grids, as tutorials have them. */
#include <string.h>

#include "check/candidates.h"

static const be_value SQUARE_BLOCKS[] = {{16, 16, 1}, {32, 32, 1}, {8, 8, 1}, {32, 8, 1}};
static const be_value FLAT_BLOCKS[] = {
    {256, 1, 1}, {1024, 1, 1}, {128, 1, 1}, {512, 1, 1}, {64, 1, 1}};
static const char *const TILES[] = {"128", "64", "32", "16"};

typedef struct {
    be_session *session;
    const char *rows, *columns; /* of the operand that the grid covers */
    be_launches launches;
} listing;

static const char *factor(be_arena *arena, const char *expression) {
    if (expression == NULL) {
        return "1";
    }
    return strpbrk(expression, "+-/") != NULL ? be_arena_format(arena, "(%s)", expression)
                                              : expression;
}

static const char *over(const listing *self, const char *count, const char *each) {
    return be_arena_format(&self->session->arena, "%s/%s", count, each);
}

static void add(listing *self, be_value block, be_words grid, bool is_common) {
    BE_PUSH(self->launches,
            (be_launch){block, be_extended(&self->session->arena, (be_words){0}, grid), is_common});
}

static void add_common_grids(listing *self, be_value block) {
    const char *rows = self->rows;
    const char *columns = self->columns;
    if (strcmp(rows, "1") == 0) {
        add(self, block, BE_WORDS(over(self, columns, "block_x")), true);
    } else if (block.y > 1) {
        add(self, block, BE_WORDS(over(self, columns, "block_x"), over(self, rows, "block_y")),
            true);
        add(self, block, BE_WORDS(over(self, rows, "block_x"), over(self, columns, "block_y")),
            true);
    } else {
        const char *elements = be_arena_format(&self->session->arena, "%s*%s", rows, columns);
        add(self, block, BE_WORDS(over(self, elements, "block_x")), true);
    }
}

/* The smallest come first, so that one that strays rules out the rest. */
static void add_rare_grids(listing *self, be_value block) {
    const char *rows = self->rows;
    const char *columns = self->columns;
    if (strcmp(rows, "1") == 0) {
        add(self, block, BE_WORDS(over(self, columns, "(4*block_x)")), false);
        add(self, block, BE_WORDS(over(self, columns, "(2*block_x)")), false);
        add(self, (be_value){1, 1, 1}, BE_WORDS(columns), false);
        add(self, block, BE_WORDS(columns), false);
        return;
    }

    for (size_t i = 0; i < BE_COUNT(TILES); i++) {
        add(self, block, BE_WORDS(over(self, columns, TILES[i]), over(self, rows, TILES[i])),
            false);
        add(self, block, BE_WORDS(over(self, rows, TILES[i]), over(self, columns, TILES[i])),
            false);
    }
    if (block.y == 1) {
        add(self, block, BE_WORDS(rows), false);
        add(self, block, BE_WORDS(over(self, columns, "block_x"), rows), false);
    }
}

/* A thread for each row or column. Such code is also right with more
 * threads, which repeat its work, so these come first. */
static void add_lean_grids(listing *self) {
    add(self, FLAT_BLOCKS[0], BE_WORDS(over(self, self->rows, "block_x")), false);
    add(self, FLAT_BLOCKS[0], BE_WORDS(over(self, self->columns, "block_x")), false);
}

static void add_for_blocks(listing *self, be_value given, void (*add_grids)(listing *, be_value)) {
    if (self->session->checker->names_blocks) {
        add_grids(self, given);
    }
    for (size_t i = 0; strcmp(self->rows, "1") != 0 && i < BE_COUNT(SQUARE_BLOCKS); i++) {
        add_grids(self, SQUARE_BLOCKS[i]);
    }
    for (size_t i = 0; i < BE_COUNT(FLAT_BLOCKS); i++) {
        add_grids(self, FLAT_BLOCKS[i]);
    }
}

/* A reduction's grid covers its input, and most others' their output. */
static void choose_covered(listing *self) {
    const be_workload *workload = self->session->workload;
    be_arena *arena = &self->session->arena;
    size_t output = 0;
    while (!be_is_result(&workload->operands[output])) {
        output++;
    }
    self->rows = factor(arena, workload->operands[output].rows);
    self->columns = factor(arena, workload->operands[output].columns);

    bool grows = false;
    for (size_t i = 0; i < be_dim_count(workload); i++) {
        grows |= be_find_word(self->rows, workload->dims[i]) != NULL ||
                 be_find_word(self->columns, workload->dims[i]) != NULL;
    }
    if (!grows) {
        self->rows = factor(arena, workload->operands[0].rows);
        self->columns = factor(arena, workload->operands[0].columns);
    }
    if (strcmp(self->columns, "1") == 0) {
        self->columns = self->rows;
        self->rows = "1";
    }
}

/* The user's own grid, with another block. */
static void add_own_grid(listing *self, be_value block) {
    add(self, block, (be_words){0}, true);
}

be_launches be_list_launches(be_session *session, const be_setting *setting) {
    listing self = {.session = session};
    add(&self, (be_value){0}, (be_words){0}, true);
    if (session->entry->own->form == BE_FORM_KERNEL) {
        choose_covered(&self);
        if (strcmp(self.rows, "1") != 0) {
            add_lean_grids(&self);
        }
        add_for_blocks(&self, setting->values[0], add_own_grid);
        add_for_blocks(&self, setting->values[0], add_common_grids);
        add_for_blocks(&self, setting->values[0], add_rare_grids);
    }
    return self.launches;
}
