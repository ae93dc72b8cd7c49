/* What the overview's tables have in common. */
#include "report/views/overview_tables.h"

be_overview_table be_open_overview_table(const be_report *report, const be_overview *overview,
                                         const char *caption) {
    return (be_overview_table){
        {.document = report->document}, report->arena, report->files, overview, caption};
}

void be_start_summary(be_overview_table *table, const char *name) {
    if (table->caption != NULL) {
        be_add_text(table->view.document, BE_BLOCK_CAPTION, table->caption);
        table->caption = NULL;
    }
    be_name_cell(&table->view, "workload", name);
}

void be_start_workload(be_overview_table *table, const be_overview_row *row) {
    be_start_summary(table, be_say_overview_row(table->arena, table->files, table->overview, row));
}

void be_ratio_cell(be_overview_table *table, const char *title, be_estimate ratio,
                   const char *flag) {
    be_arena *arena = table->arena;
    const char *interval = be_enclose(arena, "(", be_say_interval(arena, ratio), ")");
    be_number_cell(
        &table->view, title,
        be_enclose(arena, "", be_say_factor(arena, ratio), interval[0] == '\0' ? flag : ""));
    be_interval_cell(&table->view, be_enclose(arena, "", interval, flag));
}

void be_close_overview_table(const be_overview_table *table, const char *note) {
    if (table->view.table != NULL && note[0] != '\0') {
        be_add_text(table->view.document, BE_BLOCK_PARAGRAPH, note);
    }
}
