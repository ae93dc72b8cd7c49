/* The sizes that are off the axis: a row of marks for each. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/figures/rows.h"
#include "report/figures/shapes.h"

enum { MOST_SHAPES = 10 };

typedef struct {
    const char *sizes[MOST_SHAPES];
    size_t count, total;
} shape_rows;

static shape_rows choose_rows(const be_subject *subject) {
    BE_LIST(const char *) sizes = {0};
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_series *series = subject->tracks[i].series;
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
static be_curve marks_of(const be_subject *subject, const be_track *track, const shape_rows *rows,
                         be_quantity *quantity) {
    const be_series *series = track->series;
    be_curve curve = be_curve_of(subject->arena, track, series->count);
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

void be_draw_shapes(const be_subject *subject, be_quantity *quantity, const char *kind,
                    const char *what, const char *axis_title) {
    be_arena *arena = subject->arena;
    const shape_rows rows = choose_rows(subject);
    be_panel panel = {.y = {.title = axis_title}};
    for (size_t i = 0; i < subject->track_count; i++) {
        be_add_curve(&panel, marks_of(subject, &subject->tracks[i], &rows, quantity));
    }
    if (panel.count == 0) {
        return;
    }
    be_canvas canvas;
    be_begin_figure(
        subject, &canvas,
        be_join(arena, what, ", ", "without transfers, at the shapes that are not square"));
    be_put_marker_key(&canvas, &panel, 1);
    const be_rows layout = {rows.sizes, NULL, rows.count, fmax(16, 3 * (double)panel.count)};
    be_put_rows(&canvas, &panel, &layout, be_put_row_labels(&canvas, &layout),
                be_frame_end_pt(&canvas));
    const char *left_out =
        be_arena_format(arena, "%zu of %zu shapes are shown.", rows.count, rows.total);
    be_end_figure(
        subject, &canvas, kind, "shapes",
        be_join(arena, "Bars are 95% intervals.", " ", rows.count < rows.total ? left_out : ""));
}
