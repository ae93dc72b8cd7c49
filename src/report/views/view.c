/* Builds tables a cell at a time. */
#include "report/views/view.h"

#include <stdlib.h>

static void add_cell(be_view *view, be_column column, const char *text) {
    BE_PUSH(view->columns, column);
    BE_PUSH(view->cells, text);
}

void be_name_cell(be_view *view, const char *title, const char *text) {
    add_cell(view, (be_column){title, BE_COLUMN_NAME}, text);
}

void be_number_cell(be_view *view, const char *title, const char *text) {
    add_cell(view, (be_column){title, BE_COLUMN_NUMBER}, text);
}

void be_interval_cell(be_view *view, const char *text) {
    add_cell(view, (be_column){"", BE_COLUMN_INTERVAL}, text);
}

void be_prose_cell(be_view *view, const char *title, const char *text) {
    add_cell(view, (be_column){title, BE_COLUMN_PROSE}, text);
}

void be_end_row(be_view *view) {
    if (view->table == NULL) {
        view->table = be_add_table(view->document, view->columns.items, view->columns.count);
    }
    be_add_row(view->table, view->cells.items);
    free(view->columns.items);
    free(view->cells.items);
    *view = (be_view){.document = view->document, .table = view->table};
}

const char *be_break_even_title(be_arena *arena, const be_record *record, be_charge charge) {
    return be_join(arena, "break-even", ", ",
                   be_is_program(record)   ? be_charge_name(record, charge)
                   : be_has_copies(charge) ? be_charge_transfers[charge]
                   : charge == BE_ONE_CALL ? "one call"
                                           : "queued");
}

bool be_list_cases(const be_report *report, be_case_test *wanted, be_case_columns *columns) {
    be_view view = {.document = report->document};
    for (size_t i = 0; i < report->scope->entries.count; i++) {
        const be_measured *entry = report->scope->entries.items[i];
        if (be_has_value(entry->time) && !entry->left_out && (wanted == NULL || wanted(entry))) {
            columns(report, &view, entry);
            be_end_row(&view);
        }
    }
    return view.table != NULL;
}
