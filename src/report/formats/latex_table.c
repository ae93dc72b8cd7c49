/* Measures, cuts and writes a table. */
#include "report/formats/latex_table.h"

#include <search.h>
#include <stdint.h>
#include <string.h>

#include "report/escape.h"
#include "support/text.h"

static const double GAP_PT = 6;
static const size_t TITLES = SIZE_MAX; /* in place of a row */
enum { SHORT_TITLE = 12, NARROWEST_TEXT = 16, WIDEST_WORD = 40 };

/* Widths are in characters. */
typedef struct {
    size_t index; /* in the table */
    size_t least, natural;
    bool holds_numbers, has_intervals;
} column;

/* Some of a table's columns, side by side. */
typedef struct {
    be_arena *arena;
    const be_table *table;
    const be_latex_page *page;
    column *columns;
    size_t count;
    size_t limit; /* on the width of each that can wrap to it */
} layout;

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t widest_word(be_arena *arena, const char *text) {
    const be_words words = be_split_words(arena, text);
    size_t widest = 0;
    for (size_t i = 0; i < words.count; i++) {
        widest = larger(widest, be_text_width(words.items[i]));
    }
    return smaller(widest, WIDEST_WORD);
}

/* A long title takes two lines even where there is room. A number stays whole with its unit. */
static column measure(be_arena *arena, const be_table *table, size_t index) {
    const be_column *own = &table->columns[index];
    const size_t title = be_text_width(own->title);
    column made = {
        index, widest_word(arena, own->title), title <= SHORT_TITLE ? title : title / 2 + 2,
        .holds_numbers = own->kind == BE_COLUMN_NUMBER,
        .has_intervals = index + 1 < table->column_count && own[1].kind == BE_COLUMN_INTERVAL};
    for (size_t row = 0; row < be_row_count(table); row++) {
        const char *cell = be_cell(table, row, index);
        const size_t width = larger(be_text_width(cell),
                                    be_text_width(be_cell(table, row, index + made.has_intervals)));
        made.natural = larger(made.natural, width);
        made.least = larger(made.least,
                            made.holds_numbers
                                ? width
                                : larger(widest_word(arena, cell), smaller(width, NARROWEST_TEXT)));
    }
    return made;
}

static size_t width_of(const column *one, size_t limit) {
    return larger(one->least, smaller(one->natural, limit));
}

/* Of the first `count` columns. */
static double width_pt(const layout *self, size_t count, size_t limit) {
    double total_pt = 0;
    for (size_t i = 0; i < count; i++) {
        total_pt += self->page->character_pt * (double)width_of(&self->columns[i], limit) + GAP_PT;
    }
    return total_pt;
}

/* How many rows the first `count` columns tell apart. */
static size_t count_distinct(const layout *self, size_t count) {
    be_arena arena = {0};
    const size_t rows = be_row_count(self->table);
    const char **texts = be_arena_allocate(&arena, rows, sizeof *texts);
    for (size_t row = 0; row < rows; row++) {
        const be_words cells = {&self->table->cells.items[row * self->table->column_count],
                                self->columns[count - 1].index + 1};
        texts[row] = be_join_words(&arena, cells, "\t");
    }
    const size_t distinct = be_sort_unique(texts, rows);
    be_arena_free(&arena);
    return distinct;
}

/* The fewest leading columns that tell the rows apart, within half of the page. */
static size_t count_keys(const layout *all) {
    const size_t wanted = count_distinct(all, all->count);
    size_t keys = 1;
    while (keys < all->count && width_pt(all, keys + 1, 0) < all->page->width_pt / 2 &&
           count_distinct(all, keys) < wanted) {
        keys++;
    }
    return keys;
}

typedef struct {
    const char *text;
    size_t lines;
} piece;

/* A cell of several lines is a small tabular, so that a column is never wider than its text. */
static piece cell_of(const layout *self, size_t row, const column *at) {
    be_arena *arena = self->arena;
    const char *rest = row == TITLES ? self->table->columns[at->index].title
                                     : be_cell(self->table, row, at->index);
    const char *below =
        row != TITLES && at->has_intervals ? be_cell(self->table, row, at->index + 1) : "";
    piece cell = {"", 0};
    for (; *rest != '\0' || *below != '\0'; cell.lines++) {
        const char *line =
            be_take_line(arena, *rest != '\0' ? &rest : &below, width_of(at, self->limit));
        cell.text = be_join(arena, cell.text, "\\\\", be_escaped(arena, be_write_latex, line));
    }
    if (cell.lines > 1) {
        cell.text =
            be_arena_format(arena, "\\begin{tabular}[%c]{@{}%c@{}}%s\\end{tabular}",
                            row == TITLES ? 'b' : 't', at->holds_numbers ? 'r' : 'l', cell.text);
    }
    return cell;
}

static piece row_of(const layout *self, size_t row) {
    piece all = {"", 1};
    for (size_t i = 0; i < self->count; i++) {
        const piece cell = cell_of(self, row, &self->columns[i]);
        all.text = be_arena_format(self->arena, "%s%s%s", all.text, cell.text,
                                   i + 1 < self->count ? " & " : " \\\\\n");
        all.lines = larger(all.lines, cell.lines);
    }
    return all;
}

static int by_text(const void *left, const void *right) {
    return strcmp(left, right);
}

/* In pages of about equal length. */
static void add_pages(be_sentences *tables, const layout *self) {
    piece *rows = be_arena_allocate(self->arena, be_row_count(self->table), sizeof *rows);
    void *seen = NULL;
    size_t count = 0;
    size_t all_lines = 0;
    for (size_t i = 0; i < be_row_count(self->table); i++) {
        const piece row = row_of(self, i);
        if (self->page->keeps_repeats ||
            *(const char **)be_allocated(tsearch(row.text, &seen, by_text)) == row.text) {
            rows[count++] = row;
            all_lines += row.lines;
        }
    }
    be_forget_tree(seen);
    const size_t even_share = all_lines / (all_lines / self->page->lines + 1) + 1;
    for (size_t next = 0; next < count;) {
        be_text_stream text;
        FILE *out = be_open_text(&text);
        fprintf(out, "%s{@{}", self->page->begin);
        for (size_t i = 0; i < self->count; i++) {
            putc(self->columns[i].holds_numbers ? 'r' : 'l', out);
        }
        fprintf(out, "@{}}\n\\toprule\n%s\\midrule\n%s", row_of(self, TITLES).text,
                self->page->below_titles);
        for (size_t lines = 0; next < count && lines < even_share; lines += rows[next++].lines) {
            fputs(rows[next].text, out);
        }
        fputs(self->page->end, out);
        BE_PUSH(*tables, be_close_text(&text, self->arena));
    }
}

be_sentences be_latex_tables(be_arena *arena, const be_table *table, const be_latex_page *page) {
    layout all = {arena, table, page,
                  .columns = be_arena_allocate(arena, table->column_count, sizeof(column))};
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].kind != BE_COLUMN_INTERVAL) {
            all.columns[all.count++] = measure(arena, table, i);
        }
    }
    const size_t keys = count_keys(&all);
    be_sentences tables = {0};
    layout some = all; /* each takes the place of the last, behind the keys */
    size_t next = keys;
    do {
        for (some.count = keys; next < all.count; some.count++, next++) {
            some.columns[some.count] = all.columns[next];
            if (some.count > keys && width_pt(&some, some.count + 1, 0) > page->width_pt) {
                break;
            }
        }
        some.limit = (size_t)(page->width_pt / page->character_pt);
        while (some.limit > 0 && width_pt(&some, some.count, some.limit) > page->width_pt) {
            some.limit--;
        }
        add_pages(&tables, &some);
    } while (next < all.count);
    return tables;
}
