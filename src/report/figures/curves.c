/* Draws a panel of curves. */
#include "report/figures/curves.h"

#include <math.h>

enum { MOST_BARRED = 40, MOST_DOTS = 300, DENSE_MARKERS = 8 };

be_curve be_curve_of(be_arena *arena, const be_track *track, size_t capacity) {
    return (be_curve){.label = track->label,
                      .colour = track->colour,
                      .marker = track->marker,
                      .dash = track->dash,
                      .dots = be_arena_allocate(arena, capacity, sizeof(be_dot))};
}

be_curve be_guide(be_arena *arena, const char *label, size_t dash, size_t capacity) {
    be_curve guide =
        be_curve_of(arena, &(be_track){.label = label, .dash = dash % BE_DASHES}, capacity);
    guide.guide = true;
    return guide;
}

be_estimate be_exactly(double value) {
    return (be_estimate){value, NAN, NAN};
}

void be_add_dot(be_curve *curve, double x, be_estimate y) {
    if (isfinite(x) && x > 0 && isfinite(y.value) && y.value > 0) {
        curve->dots[curve->count++] = (be_dot){x, y};
    }
}

void be_add_curve(be_panel *panel, be_curve curve) {
    if (curve.count == 0 || panel->count == BE_COUNT(panel->curves)) {
        return;
    }
    for (size_t i = 0; !curve.guide && i < curve.count; i++) {
        be_axis_include(&panel->x, curve.dots[i].x);
        be_axis_include_estimate(&panel->y, curve.dots[i].y);
    }
    panel->curves[panel->count++] = curve;
}

/* The hair's difference in width is for gnuplot's SVG, which overlooks a change of dash alone. */
static const char *line_style(be_arena *arena, const be_curve *curve) {
    const char *pen = curve->guide
                          ? "guide lw guide_width"
                          : be_arena_format(arena, "colour[%zu] lw curve_width", curve->colour + 1);
    return be_arena_format(arena, "lc rgb %s + 0.0%zu dt %zu", pen, curve->dash, curve->dash + 1);
}

const char *be_point_style(be_arena *arena, const be_curve *curve) {
    const bool crowded = curve->scattered && curve->count > MOST_BARRED;
    return be_arena_format(arena, "lc rgb colour[%zu] pt marker[%zu] ps dot%s lw 1.4",
                           curve->colour + 1, curve->marker + 1, crowded ? " * 0.6" : "");
}

static void put_key(be_canvas *canvas, const be_panel *panels, size_t count, bool with_lines) {
    be_arena *arena = canvas->arena;
    be_key_entry *entries =
        be_arena_allocate(arena, count * BE_COUNT(panels->curves), sizeof *entries);
    size_t listed = 0;
    for (const be_panel *panel = panels; panel < panels + count; panel++) {
        for (const be_curve *curve = panel->curves; curve < panel->curves + panel->count; curve++) {
            /* One track's curves share the label's address; two tracks may share its text. */
            bool known = curve->label[0] == '\0';
            for (size_t i = 0; i < listed; i++) {
                known |= entries[i].label == curve->label;
            }
            if (!known) {
                const bool joined = with_lines && curve->count > 1 && !curve->scattered;
                entries[listed++] =
                    (be_key_entry){.label = curve->label,
                                   .line = joined ? line_style(arena, curve) : NULL,
                                   .point = curve->guide ? NULL : be_point_style(arena, curve)};
            }
        }
    }
    be_put_key(canvas, entries, listed);
}

void be_put_curve_key(be_canvas *canvas, const be_panel *panels, size_t count) {
    put_key(canvas, panels, count, true);
}

void be_put_marker_key(be_canvas *canvas, const be_panel *panels, size_t count) {
    put_key(canvas, panels, count, false);
}

/* Writes the dots, or for a very long curve those that are far enough apart to be told from each
 * other. Returns how many. */
static size_t write_dots(be_canvas *canvas, const be_curve *curve, const be_plot_axis *x) {
    const double step = curve->count > MOST_DOTS ? pow(x->high / x->low, 1.0 / MOST_DOTS) : 0;
    double next_x = 0;
    size_t written = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const be_dot *dot = &curve->dots[i];
        const bool whole = be_has_interval(dot->y);
        if (x->scale == BE_SCALE_LINEAR || dot->x >= next_x || i + 1 == curve->count) {
            fprintf(canvas->data.stream, "%.9g %.6g %.6g %.6g\n", dot->x, dot->y.value,
                    whole ? dot->y.low : dot->y.value, whole ? dot->y.high : dot->y.value);
            next_x = dot->x * step;
            written++;
        }
    }
    return written;
}

static bool has_band(const be_curve *curve, size_t written) {
    return written > MOST_BARRED && !curve->scattered;
}

static size_t plot_curve(be_canvas *canvas, const be_panel *panel, const be_curve *curve) {
    be_arena *arena = canvas->arena;
    const size_t block = be_open_block(
        canvas, curve->label, be_arena_format(arena, "x, %s, its 95%% interval", panel->y.title));
    const size_t written = write_dots(canvas, curve, &panel->x);
    const bool dense = has_band(curve, written);
    const char *x = curve->shift > 0 ? be_arena_format(arena, "($1 * %.4f)", curve->shift) : "1";
    /* Not error bars: gnuplot blanks a disc around each, which hides what lies there. */
    if (!curve->guide) {
        be_plot_block(canvas, block,
                      dense ? "using %s:3:4 with filledcurves fs transparent solid 0.2 noborder lc "
                              "rgb colour[%zu]"
                            : "using %s:3:(0):($4 - $3) with vectors nohead lc rgb colour[%zu]",
                      x, curve->colour + 1);
    }
    if (!curve->scattered) {
        be_plot_block(canvas, block, "using %s:2 with lines %s", x, line_style(arena, curve));
    }
    if (!curve->guide) {
        /* Each dense curve starts its markers elsewhere, so that they do not hide each other. */
        const size_t stride = dense ? written / DENSE_MARKERS : 1;
        be_plot_block(canvas, block, "every %zu::%zu using %s:2 with points %s", stride,
                      curve->marker * stride / BE_PENS, x, be_point_style(arena, curve));
    }
    return written;
}

const char *be_put_panel(be_canvas *canvas, const be_panel *panel, double height_pt) {
    const be_plot_axis x = be_axis_padded(panel->x);
    const be_plot_axis y = be_axis_padded(panel->y);
    const double left_pt = canvas->left_pt + BE_Y_AXIS_PT;
    be_open_frame(canvas, left_pt, be_frame_end_pt(canvas), height_pt);
    be_put_y_axis(canvas, &y, height_pt);
    be_put_x_axis(canvas, &x, left_pt, be_frame_end_pt(canvas));
    bool thinned = false;
    bool dense = false;
    for (size_t i = 0; i < panel->count; i++) {
        const size_t written = plot_curve(canvas, panel, &panel->curves[i]);
        thinned |= written < panel->curves[i].count;
        dense |= has_band(&panel->curves[i], written);
    }
    return be_join(canvas->arena, dense ? "Bands are 95% intervals." : "Bars are 95% intervals.",
                   " ", thinned ? "Sizes too close to tell apart are left out." : "");
}

void be_draw_panel(const be_subject *subject, const be_panel *panel, const char *kind,
                   const char *what, const char *note) {
    be_canvas canvas;
    be_begin_figure(subject, &canvas, what);
    be_put_curve_key(&canvas, panel, 1);
    const char *shown = be_put_panel(&canvas, panel, BE_PANEL_PT);
    be_end_figure(subject, &canvas, kind, "", be_join(subject->arena, shown, " ", note));
}
