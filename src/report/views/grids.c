/* Compact tables with a row for each size and a column for each variant. */
#include <stdlib.h>

#include "analysis/order.h"
#include "report/views/view.h"

typedef struct grid {
    const be_report *report;
    const be_case_scope *scope;
    be_charge charge;
    const char *(*say)(const struct grid *kind, const be_measured *entry);
    bool names_baseline;
} grid;

typedef struct {
    const be_group *group;
    size_t column;
    const char *text;
    bool flagged; /* its total is imprecise */
} grid_cell;

typedef BE_LIST(grid_cell) grid_cells;
typedef BE_LIST(be_column) grid_columns;

/* The sizes on the axis first. */
static int by_row(const void *left, const void *right) {
    const grid_cell *a = left;
    const grid_cell *b = right;
    return BE_FIRST_OF(BE_ORDER(b->group->on_axis, a->group->on_axis),
                       BE_ORDER(a->group, b->group));
}

/* Adds a column for the series, unless it would have no number. */
static void add_column(const grid *kind, const be_series *series, grid_columns *columns,
                       grid_cells *cells) {
    be_arena *arena = kind->report->arena;
    const size_t before = cells->count;
    bool any_number = false;
    for (size_t i = 0; i < series->count; i++) {
        const be_point *point = &series->points[i];
        const be_measured *best = point->best[kind->charge];
        const char *text = best != NULL ? kind->say(kind, best) : "";
        const bool has_number = best != NULL && text[0] != '\0';
        const char *flag = has_number ? be_total_flag(best, kind->charge) : "";
        any_number |= has_number;
        for (size_t j = 0; point->best[BE_KERNEL_ALONE] == NULL && j < point->count; j++) {
            text = be_is_faulty(point->entries[j]) ? be_outcome_name(point->entries[j]) : text;
        }
        if (text[0] != '\0') {
            BE_PUSH(*cells,
                    (grid_cell){point->group, columns->count, be_join(arena, text, "", flag),
                                has_number && be_is_starred(best, kind->charge)});
        }
    }
    if (any_number) {
        BE_PUSH(*columns, (be_column){be_say_variant(arena, series->first), BE_COLUMN_NUMBER});
    } else {
        cells->count = before;
    }
}

static void add_table(const grid *kind, const grid_columns *columns, const grid_cells *cells) {
    be_arena *arena = kind->report->arena;
    be_table *table = be_add_table(kind->report->document, columns->items, columns->count);
    const char **row = be_allocate(columns->count, sizeof *row);
    be_sort(cells->items, cells->count, sizeof *cells->items, by_row);
    for (size_t next = 0; next < cells->count;) {
        const be_group *group = cells->items[next].group;
        for (size_t i = 0; i < columns->count; i++) {
            row[i] = "";
        }
        row[0] = be_say_size(arena, group);
        if (kind->names_baseline && group->baseline != NULL) {
            row[1] = be_say_case(arena, group->baseline);
        }
        for (; next < cells->count && cells->items[next].group == group; next++) {
            row[cells->items[next].column] = cells->items[next].text;
        }
        be_add_row(table, row);
    }
    free(row);
}

/* As many tables as it takes to keep each within the page. */
static void add_grid(const grid *kind, const char *caption) {
    enum { LEADING = 2 };
    const size_t most = LEADING + kind->report->format->grid_columns;
    bool flagged = false;
    for (size_t next = 0; next < kind->scope->series_count;) {
        grid_columns columns = {0};
        grid_cells cells = {0};
        BE_PUSH(columns, (be_column){"size", BE_COLUMN_NUMBER});
        BE_PUSH(columns, (be_column){"baseline", BE_COLUMN_NAME});
        while (next < kind->scope->series_count && columns.count < most) {
            add_column(kind, &kind->scope->series[next++], &columns, &cells);
        }
        if (columns.count > LEADING) {
            if (caption != NULL) {
                be_add_text(kind->report->document, BE_BLOCK_CAPTION, caption);
                caption = NULL;
            }
            add_table(kind, &columns, &cells);
        }
        for (size_t i = 0; i < cells.count; i++) {
            flagged |= cells.items[i].flagged;
        }
        free(columns.items);
        free(cells.items);
    }
    if (flagged) {
        be_add_text(kind->report->document, BE_BLOCK_PARAGRAPH, be_total_flag_note);
    }
}

static const char *say_rate(const grid *kind, const be_measured *entry) {
    return be_say_number(kind->report->arena, be_rate_of(kind->scope, entry).value);
}

static const char *say_speedup(const grid *kind, const be_measured *entry) {
    return be_say_ratio(kind->report->arena, be_charged_speedup(entry, kind->charge));
}

static const char *say_payoff(const grid *kind, const be_measured *entry) {
    return be_say_count(kind->report->arena, be_payoff_calls(entry));
}

void be_add_throughput_grid(const be_report *report, const be_case_scope *scope) {
    const grid kind = {report, scope, BE_KERNEL_ALONE, say_rate, false};
    add_grid(&kind, be_arena_format(report->arena,
                                    "%s without transfers, with each variant's best parameters:",
                                    scope->rate_unit));
}

void be_add_speedup_grids(const be_report *report, const be_case_scope *scope) {
    const char *baseline = be_say_baseline(report->arena, report->analysis, scope);
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        const grid kind = {report, scope, charge, say_speedup, true};
        add_grid(&kind, be_arena_format(report->arena, "Speedup over %s, %s:", baseline,
                                        be_charge_names[charge]));
    }
}

void be_add_payoff_grids(const be_report *report, const be_case_scope *scope) {
    for (be_charge charge = BE_WITH_PINNED; charge < BE_CHARGE_COUNT; charge++) {
        const grid kind = {report, scope, charge, say_payoff, true};
        add_grid(&kind, be_arena_format(report->arena,
                                        "Calls between one copy in and one copy out that it takes "
                                        "to beat the baseline, %s; none where the kernel alone "
                                        "does not win:",
                                        be_charge_names[charge]));
    }
}
