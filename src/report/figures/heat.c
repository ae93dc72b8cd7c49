/* Lays out and draws a heat map. */
#include "report/figures/heat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ACROSS, DOWN, MOST_COLUMNS = 12, MOST_ROWS = 24 };

/* The most that a label may take. */
static const double LABEL_PT = 110;

typedef struct {
    const char *labels[MOST_ROWS];
    size_t count, total;
} side;

typedef struct {
    side sides[2];
    const be_heat_case *cells[MOST_ROWS][MOST_COLUMNS];
    double column_pt;
} grid;

/* The labels in order; of too many, an even spread that includes the kept case's. */
static side choose_side(const be_heat_map *map, size_t direction, size_t most) {
    const char **labels = be_allocate(map->cases.count, sizeof *labels);
    const char *kept = "";
    for (size_t i = 0; i < map->cases.count; i++) {
        labels[i] = map->cases.items[i].labels[direction];
        kept = map->cases.items[i].entry == map->kept ? labels[i] : kept;
    }
    side chosen = {.total = be_sort_unique(labels, map->cases.count)};
    for (size_t i = 0; i < chosen.total; i++) {
        if (chosen.total <= most || be_is_sampled(i, chosen.total, most - 1) ||
            strcmp(labels[i], kept) == 0) {
            chosen.labels[chosen.count++] = labels[i];
        }
    }
    free(labels);
    return chosen;
}

static size_t place_on(const side *chosen, const char *label) {
    const char *const *found =
        bsearch(&label, chosen->labels, chosen->count, sizeof label, be_natural_order);
    return found != NULL ? (size_t)(found - chosen->labels) : chosen->count;
}

static void fill_cells(grid *layout, const be_heat_map *map) {
    for (size_t i = 0; i < map->cases.count; i++) {
        const be_heat_case *next = &map->cases.items[i];
        const size_t column = place_on(&layout->sides[ACROSS], next->labels[ACROSS]);
        const size_t row = place_on(&layout->sides[DOWN], next->labels[DOWN]);
        if (column < layout->sides[ACROSS].count && row < layout->sides[DOWN].count) {
            const be_heat_case **cell = &layout->cells[row][column];
            if (*cell == NULL ||
                be_faster((*cell)->entry, next->entry, BE_KERNEL_ALONE) == next->entry) {
                *cell = next;
            }
        }
    }
}

static double widest_pt(be_arena *arena, const side *chosen) {
    double widest = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        widest = fmax(widest, be_text_pt(be_fit_text(arena, chosen->labels[i], LABEL_PT)));
    }
    return widest;
}

static double column_middle_pt(const be_canvas *canvas, const grid *layout, size_t column) {
    return canvas->frame.left_pt + ((double)column + 0.5) * layout->column_pt;
}

static void put_cells(be_canvas *canvas, const grid *layout) {
    be_open_block(canvas, "cells", "column, row from the top, percent of the best speed");
    double reach = 0;
    bool skipped = false;
    bool failed = false;
    for (size_t row = 0; row < layout->sides[DOWN].count; row++) {
        for (size_t column = 0; column < layout->sides[ACROSS].count; column++) {
            const be_heat_case *cell = layout->cells[row][column];
            if (cell != NULL && be_has_value(cell->entry->time)) {
                fprintf(canvas->data.stream, "%zu %zu %.2f\n", column, row,
                        100 * cell->best->time.value / cell->entry->time.value);
                reach = fmax(reach, be_estimate_reach(cell->entry->time));
            } else if (cell != NULL) {
                const bool fails = be_is_faulty(cell->entry);
                *(fails ? &failed : &skipped) = true;
                be_put_text(canvas, fails ? "×" : "–", column_middle_pt(canvas, layout, column),
                            be_row_middle_pt(canvas, row), "center");
            }
        }
    }
    be_plot_block(
        canvas, "using 1:2:(0.5):(0.5):3 with boxxyerror fs solid border rgb \"white\" lc palette");
    be_plot_block(canvas,
                  "using 1:2:(sprintf(\"%%.0f\", $3)):(cell_ink($3)) with labels tc rgb variable");
    if (reach > 0) {
        be_remark(canvas, be_enclose(canvas->arena, "The widest 95% interval is ±",
                                     be_say_percent(canvas->arena, reach), "."));
    }
    be_remark(canvas, skipped ? "A dash marks a skipped case." : "");
    be_remark(canvas, failed ? "A cross marks a failed case." : "");
}

static void put_column_labels(be_canvas *canvas, const grid *layout, const char *title) {
    be_arena *arena = canvas->arena;
    const side *columns = &layout->sides[ACROSS];
    const double label_pt = widest_pt(arena, columns);
    const bool upright = label_pt + 2 > layout->column_pt;
    for (size_t i = 0; i < columns->count; i++) {
        be_put_text(canvas, be_fit_text(arena, columns->labels[i], LABEL_PT),
                    column_middle_pt(canvas, layout, i), canvas->top_pt + (upright ? 3 : 7),
                    upright ? "right rotate by 90" : "center");
    }
    canvas->top_pt += upright ? label_pt + 5 : 13;
    const double left_pt = canvas->frame.left_pt;
    const double width_pt = layout->column_pt * (double)columns->count;
    be_put_text(canvas, be_fit_text(arena, title, fmax(width_pt, 2 * left_pt)),
                left_pt + width_pt / 2, canvas->top_pt + BE_LINE_PT / 2, "center");
    canvas->top_pt += BE_LINE_PT + 3;
}

void be_put_heat_map(be_canvas *canvas, const be_heat_map *map) {
    grid layout = {
        .sides = {choose_side(map, ACROSS, MOST_COLUMNS), choose_side(map, DOWN, MOST_ROWS)}};
    const side *columns = &layout.sides[ACROSS];
    const side *rows = &layout.sides[DOWN];
    fill_cells(&layout, map);
    const double left_pt = BE_EDGE_PT + 3 + fmax(18, widest_pt(canvas->arena, rows));
    layout.column_pt = fmin(50, (canvas->right_pt - BE_EDGE_PT - left_pt) / (double)columns->count);

    be_put_line(canvas, map->titles[DOWN]);
    canvas->top_pt += 2;
    be_open_rows(canvas, left_pt, left_pt + layout.column_pt * (double)columns->count, rows->count,
                 fmax(10.5, fmin(20, 130 / (double)rows->count)));
    be_script(canvas, "set xrange [-0.5:%g]; unset xtics; unset border\n",
              (double)columns->count - 0.5);
    put_cells(canvas, &layout);
    for (size_t i = 0; i < rows->count; i++) {
        be_put_row_label(canvas, i, rows->labels[i], LABEL_PT);
    }
    put_column_labels(canvas, &layout, map->titles[ACROSS]);
    if (columns->count < columns->total || rows->count < rows->total) {
        be_remark(canvas, be_arena_format(
                              canvas->arena, "%zu of %zu columns and %zu of %zu rows are shown.",
                              columns->count, columns->total, rows->count, rows->total));
    }
}
