/* The sizes that are off the axis: a row of marks for each. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/figures/shapes.h"

enum { MOST_SHAPES = 10 };

static const double LABEL_PT = 90;

typedef struct {
    const char *sizes[MOST_SHAPES];
    size_t count, total;
} shape_rows;

static shape_rows choose_rows(const be_subject *subject) {
    BE_LIST(const char *) sizes = {0};
    for (size_t i = 0; i < subject->trace_count; i++) {
        const be_series *series = subject->traces[i].series;
        for (size_t j = 0; j < series->count; j++) {
            const be_point *point = &series->points[j];
            if (!point->group->on_axis && point->best[BE_KERNEL_ALONE] != NULL) {
                BE_PUSH(sizes, point->group->record->size);
            }
        }
    }
    shape_rows rows = {.total = be_sort_unique(sizes.items, sizes.count)};
    for (size_t i = 0; i < sizes.count && i < rows.total; i++) {
        if (be_is_sampled(i, rows.total, MOST_SHAPES)) {
            rows.sizes[rows.count++] = sizes.items[i];
        }
    }
    free(sizes.items);
    return rows;
}

/* A dot's x is its row, counted from 1. */
static be_curve marks_of(const be_subject *subject, const be_trace *trace, const shape_rows *rows,
                         be_quantity *quantity) {
    const be_series *series = trace->series;
    be_curve curve = be_curve_of(subject->arena, trace, series->count);
    for (size_t i = 0; i < series->count; i++) {
        const be_measured *best = series->points[i].best[BE_KERNEL_ALONE];
        for (size_t row = 0; best != NULL && row < rows->count; row++) {
            if (strcmp(best->record->size, rows->sizes[row]) == 0) {
                be_add_dot(&curve, (double)row + 1, quantity(subject, best, BE_KERNEL_ALONE));
            }
        }
    }
    return curve;
}

/* Each variant has its own height within a row, so that equal values do not hide each other. */
static void plot_marks(be_canvas *canvas, const be_panel *panel, size_t index) {
    const be_curve *curve = &panel->curves[index];
    const double shift = 0.8 * (((double)index + 0.5) / (double)panel->count - 0.5);
    const size_t block =
        be_open_block(canvas, curve->label, "row from the top, value, its 95% interval");
    for (size_t i = 0; i < curve->count; i++) {
        const be_estimate value = curve->dots[i].y;
        fprintf(canvas->data.stream, "%g %.6g %.6g %.6g\n", curve->dots[i].x - 1, value.value,
                fmin(value.low, value.value), fmax(value.high, value.value));
    }
    be_plot_block(canvas, block,
                  "using 3:($1 + %.3f):($4 - $3):(0) with vectors nohead lc rgb colour[%zu]", shift,
                  curve->colour + 1);
    be_plot_block(canvas, block, "using 2:($1 + %.3f) with points %s", shift,
                  be_point_style(canvas->arena, curve));
}

static void put_rows(be_canvas *canvas, const be_panel *panel, const shape_rows *rows) {
    const double row_pt = fmax(16, 3 * (double)panel->count);
    double left_pt = 0;
    for (size_t i = 0; i < rows->count; i++) {
        left_pt = fmax(left_pt, fmin(LABEL_PT, be_text_pt(rows->sizes[i])) + BE_EDGE_PT + 4);
    }
    const double top_pt = canvas->top_pt;
    be_open_frame(canvas, left_pt, BE_FRAME_END_PT, row_pt * (double)rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        be_put_text(canvas, be_fit_text(canvas->arena, rows->sizes[i], LABEL_PT), left_pt - 4,
                    top_pt + ((double)i + 0.5) * row_pt, "right");
        be_script(
            canvas,
            "set arrow from graph 0, first %g rto graph 1, graph 0 nohead back lc rgb shade\n",
            (double)i - 0.5);
    }
    const be_plot_axis values = be_axis_padded(panel->y);
    be_put_row_axis(canvas, rows->count);
    be_put_x_axis(canvas, &values, left_pt, BE_FRAME_END_PT);
    for (size_t i = 0; i < panel->count; i++) {
        plot_marks(canvas, panel, i);
    }
}

void be_draw_shapes(const be_subject *subject, be_quantity *quantity, const char *kind,
                    const char *what, const char *axis_title) {
    be_arena *arena = subject->arena;
    const shape_rows rows = choose_rows(subject);
    be_panel panel = {.y = {.title = axis_title}};
    be_key_entry key[BE_PENS];
    for (size_t i = 0; i < subject->trace_count; i++) {
        be_add_curve(&panel, marks_of(subject, &subject->traces[i], &rows, quantity));
    }
    if (panel.count == 0) {
        return;
    }
    for (size_t i = 0; i < panel.count; i++) {
        key[i] = (be_key_entry){.label = panel.curves[i].label,
                                .point = be_point_style(arena, &panel.curves[i])};
    }
    be_canvas canvas;
    be_begin_figure(
        subject, &canvas,
        be_join(arena, what, ", ", "without transfers, at the shapes that are not square"));
    be_put_key(&canvas, key, panel.count);
    put_rows(&canvas, &panel, &rows);
    const char *left_out =
        be_arena_format(arena, "%zu of %zu shapes are shown.", rows.count, rows.total);
    be_end_figure(
        subject, &canvas, kind, "shapes",
        be_join(arena, "Bars are 95% intervals.", " ", rows.count < rows.total ? left_out : ""));
}
