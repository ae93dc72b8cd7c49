/* A document for a terminal. */
#include <stdlib.h>
#include <string.h>

#include "report/document.h"
#include "report/escape.h"

enum { PAGE_WIDTH = 100, LEAST_PROSE_WIDTH = 50, GAP = 2 };

typedef struct {
    size_t width;
    size_t first_line_bytes; /* of a title that takes two lines; otherwise 0 */
} layout;

/* Breaks the title at the space that makes it narrowest, if it is what widens the column. */
static layout lay_out(const be_table *table, size_t column) {
    size_t cells = 0;
    for (size_t row = 0; row < be_row_count(table); row++) {
        const size_t cell = be_text_width(be_cell(table, row, column));
        cells = cell > cells ? cell : cells;
    }
    const char *title = table->columns[column].title;
    const size_t whole = be_text_width(title);
    layout best = {whole > cells ? whole : cells, 0};
    for (const char *space = strchr(title, ' '); space != NULL; space = strchr(space + 1, ' ')) {
        const size_t second = be_text_width(space + 1);
        size_t width = whole - second - 1 > second ? whole - second - 1 : second;
        width = cells > width ? cells : width;
        if (width < best.width && space > title) {
            best = (layout){width, (size_t)(space - title)};
        }
    }
    return best;
}

static void write_row(FILE *out, const be_table *table, const layout *layouts,
                      const char *const *cells) {
    size_t start = 0;
    size_t written = 0;
    for (size_t i = 0; i < table->column_count; start += layouts[i++].width + GAP) {
        if (cells[i][0] == '\0') {
            continue;
        }
        const be_column_kind kind = table->columns[i].kind;
        const size_t width = be_text_width(cells[i]);
        const size_t at = kind == BE_COLUMN_NUMBER ? start + layouts[i].width - width : start;
        fprintf(out, "%*s", (int)(at - written), "");
        written = at + width;
        if (kind == BE_COLUMN_PROSE) {
            const bool cramped = start + LEAST_PROSE_WIDTH > PAGE_WIDTH;
            be_write_wrapped(out, cells[i], cramped ? LEAST_PROSE_WIDTH : PAGE_WIDTH - start,
                             start);
        } else {
            be_write_plain(out, cells[i]);
        }
    }
    putc('\n', out);
}

static void write_table(FILE *out, const be_table *table) {
    be_arena arena = {0};
    const size_t count = table->column_count;
    layout *layouts = be_arena_allocate(&arena, count, sizeof *layouts);
    const char **upper = be_arena_allocate(&arena, count, sizeof *upper);
    const char **lower = be_arena_allocate(&arena, count, sizeof *lower);
    bool two_lines = false;
    for (size_t i = 0; i < count; i++) {
        layouts[i] = lay_out(table, i);
        const size_t bytes = layouts[i].first_line_bytes;
        upper[i] = be_arena_copy(&arena, table->columns[i].title, bytes);
        lower[i] = table->columns[i].title + (bytes > 0 ? bytes + 1 : 0);
        two_lines |= bytes > 0;
    }
    if (two_lines) {
        write_row(out, table, layouts, upper);
    }
    write_row(out, table, layouts, lower);
    for (size_t row = 0; row < be_row_count(table); row++) {
        write_row(out, table, layouts, &table->cells.items[row * count]);
    }
    be_arena_free(&arena);
}

static void begin(FILE *out, const char *title) {
    if (title != NULL) {
        be_write_plain(out, title);
        putc('\n', out);
    }
}

const be_format be_text_format = {
    .text = be_write_plain,
    .table = write_table,
    .begin = begin,
    .blocks = {[BE_BLOCK_HEADING] = {"== ", " =="},
               [BE_BLOCK_SUBHEADING] = {"-- ", " --"},
               [BE_BLOCK_ITEM] = {"- ", ""},
               [BE_BLOCK_WARNING] = {"warning: ", ""}},
    .wrap_width = PAGE_WIDTH,
    .grid_columns = 8,
};
