/* A document as GitHub-flavoured Markdown. */
#include "report/document.h"
#include "report/escape.h"

static void write_cell(FILE *out, const char *text) {
    fputs(text[0] != '\0' ? "| " : "|", out);
    be_write_markdown(out, text);
    putc(' ', out);
}

static void write_table(FILE *out, const be_table *table) {
    for (size_t i = 0; i < table->column_count; i++) {
        write_cell(out, table->columns[i].title);
    }
    fputs("|\n", out);
    for (size_t i = 0; i < table->column_count; i++) {
        fputs(table->columns[i].kind == BE_COLUMN_NUMBER ? "| ---: " : "| --- ", out);
    }
    fputs("|\n", out);
    for (size_t row = 0; row < be_row_count(table); row++) {
        for (size_t i = 0; i < table->column_count; i++) {
            write_cell(out, be_cell(table, row, i));
        }
        fputs("|\n", out);
    }
}

static void begin(FILE *out, const char *title) {
    if (title != NULL) {
        fputs("# ", out);
        be_write_markdown(out, title);
        putc('\n', out);
    }
}

const be_format be_markdown_format = {
    .text = be_write_markdown,
    .table = write_table,
    .begin = begin,
    .blocks = {[BE_BLOCK_HEADING] = {"## ", ""},
               [BE_BLOCK_SUBHEADING] = {"**", "**"},
               [BE_BLOCK_ITEM] = {"- ", ""},
               [BE_BLOCK_WARNING] = {"> **Warning:** ", ""}},
    .grid_columns = 16,
};
