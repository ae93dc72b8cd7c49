/* Draws a panel of curves, or of marks in rows. */
#include "report/figures/curves.h"

#include <math.h>
#include <string.h>

enum { MOST_BARRED = 40, MOST_DOTS = 300, DENSE_MARKERS = 8 };

static const double Y_AXIS_PT = 43;

be_estimate be_exactly(double value) {
    return (be_estimate){value, NAN, NAN};
}

void be_add_dot(be_arena *arena, be_curve *curve, double x, be_estimate y) {
    if (!(isfinite(x) && x > 0 && isfinite(y.value) && y.value > 0)) {
        if (curve->count > 0) {
            curve->dots[curve->count - 1].ends_line = true;
        }
        return;
    }
    if (curve->count == curve->capacity) {
        curve->capacity = 2 * curve->count + 1;
        be_dot *dots = be_arena_allocate(arena, curve->capacity, sizeof *dots);
        curve->dots =
            curve->count > 0 ? memcpy(dots, curve->dots, curve->count * sizeof *dots) : dots;
    }
    curve->dots[curve->count++] = (be_dot){x, y, false};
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
    const size_t dash = curve->dash % BE_DASHES;
    const char *pen = curve->guide
                          ? "guide lw guide_width"
                          : be_arena_format(arena, "colour[%zu] lw curve_width", curve->colour + 1);
    return be_arena_format(arena, "lc rgb %s + 0.0%zu dt %zu", pen, dash, dash + 1);
}

const char *be_point_style(be_arena *arena, const be_curve *curve) {
    const bool crowded = curve->scattered && curve->count > MOST_BARRED;
    return be_arena_format(arena, "lc rgb colour[%zu] pt marker[%zu] ps dot%s lw 1.4",
                           curve->colour + 1, curve->marker + 1, crowded ? " * 0.6" : "");
}

void be_put_curve_key(be_canvas *canvas, const be_panel *panels, size_t count) {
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
                const bool joined = curve->count > 1 && !curve->scattered;
                entries[listed++] =
                    (be_key_entry){.label = curve->label,
                                   .line = joined ? line_style(arena, curve) : NULL,
                                   .point = curve->guide ? NULL : be_point_style(arena, curve)};
            }
        }
    }
    be_put_key(canvas, entries, listed);
}

/* Writes the dots, or for a very long curve those that are far enough apart to be told from each
 * other. Returns how many. */
static size_t write_dots(be_canvas *canvas, const be_curve *curve, const be_plot_axis *x) {
    const double step = curve->count > MOST_DOTS ? pow(x->high / x->low, 1.0 / MOST_DOTS) : 0;
    double next_x = 0;
    size_t written = 0;
    bool has_gap = false;
    for (size_t i = 0; i < curve->count; i++) {
        const be_dot *dot = &curve->dots[i];
        has_gap |= i > 0 && dot[-1].ends_line;
        if (dot->x >= next_x || i + 1 == curve->count) {
            fputs(has_gap ? "\n" : "", canvas->data.stream); /* where gnuplot lifts its pen */
            has_gap = false;
            be_put_estimate(canvas, dot->x, dot->y);
            next_x = dot->x * step;
            written++;
        }
    }
    return written;
}

static void explain_intervals(be_canvas *canvas, const be_curve *curve, bool as_band) {
    for (size_t i = 0; i < curve->count; i++) {
        if (be_has_interval(curve->dots[i].y) && !curve->guide) {
            be_remark(canvas, as_band ? "Bands are 95% intervals." : "Bars are 95% intervals.");
        }
    }
}

static void plot_curve(be_canvas *canvas, const be_panel *panel, const be_curve *curve) {
    be_arena *arena = canvas->arena;
    be_open_block(canvas, curve->label,
                  be_arena_format(arena, "x, %s, its 95%% interval", panel->y.title));
    const size_t written = write_dots(canvas, curve, &panel->x);
    const bool dense = written > MOST_BARRED && !curve->scattered;
    explain_intervals(canvas, curve, dense);
    be_remark(canvas, written < curve->count ? "Sizes too close to tell apart are left out." : "");
    be_remark(canvas, curve->shift > 0 && curve->shift != 1
                          ? "All marks are at one size, and stand apart to be seen."
                          : "");
    const char *x = curve->shift > 0 ? be_arena_format(arena, "($1 * %.4f)", curve->shift) : "1";
    /* Not error bars: gnuplot blanks a disc around each, which hides what lies there. */
    if (!curve->guide) {
        be_plot_block(canvas,
                      dense ? "using %s:3:4 with filledcurves fs transparent solid 0.2 noborder lc "
                              "rgb colour[%zu]"
                            : "using %s:3:(0):($4 - $3) with vectors nohead lc rgb colour[%zu]",
                      x, curve->colour + 1);
    }
    if (!curve->scattered) {
        be_plot_block(canvas, "using %s:2 with lines %s", x, line_style(arena, curve));
    }
    if (!curve->guide) {
        /* Each dense curve starts its markers elsewhere, so that they do not hide each other. */
        const size_t stride = dense ? written / DENSE_MARKERS : 1;
        be_plot_block(canvas, "every %zu::%zu using %s:2 with points %s", stride,
                      curve->marker * stride / BE_PENS, x, be_point_style(arena, curve));
    }
}

void be_put_panel(be_canvas *canvas, const be_panel *panel, double height_pt) {
    be_open_frame(canvas, canvas->left_pt + Y_AXIS_PT, be_frame_end_pt(canvas), height_pt);
    be_put_y_axis(canvas, be_axis_padded(panel->y));
    be_put_x_axis(canvas, be_axis_padded(panel->x));
    for (size_t i = 0; i < panel->count; i++) {
        plot_curve(canvas, panel, &panel->curves[i]);
    }
}

static double most_label_pt(const be_rows *rows) {
    return rows->one_mark_each ? 140 : 90; /* such labels stand in for a key */
}

double be_row_labels_end_pt(const be_rows *rows) {
    double widest_pt = 0;
    for (size_t i = 0; i < rows->count; i++) {
        widest_pt = fmax(widest_pt, be_text_pt(rows->labels[i]));
        widest_pt = fmax(widest_pt,
                         rows->details != NULL ? BE_SMALL_SCALE * be_text_pt(rows->details[i]) : 0);
    }
    return BE_EDGE_PT + fmin(most_label_pt(rows), widest_pt) + 4;
}

double be_put_row_labels(be_canvas *canvas, const be_rows *rows) {
    be_arena *arena = canvas->arena;
    const double most_pt = most_label_pt(rows);
    const double end_pt = be_row_labels_end_pt(rows) - 4;
    for (size_t i = 0; i < rows->count; i++) {
        const double middle_pt = canvas->top_pt + ((double)i + 0.5) * rows->row_pt;
        be_put_text(canvas, be_fit_text(arena, rows->labels[i], most_pt), end_pt,
                    middle_pt - (rows->details != NULL ? 3.5 : 0), "right");
        if (rows->details != NULL) {
            be_put_text(canvas, be_fit_text(arena, rows->details[i], most_pt / BE_SMALL_SCALE),
                        end_pt, middle_pt + 4.5, "right font font_of(6) tc rgb faint_ink");
        }
    }
    return end_pt + 4;
}

void be_put_rows(be_canvas *canvas, const be_panel *panel, const be_rows *rows, double left_pt,
                 double right_pt) {
    be_open_rows(canvas, left_pt, right_pt, rows->count, rows->row_pt);
    for (size_t i = 0; i < rows->count; i++) {
        be_script(
            canvas,
            "set arrow from graph 0, first %g rto graph 1, graph 0 nohead back lc rgb shade\n",
            (double)i - 0.5);
    }
    be_put_x_axis(canvas, be_axis_padded(panel->y));
    for (size_t i = 0; i < panel->count; i++) {
        const be_curve *curve = &panel->curves[i];
        explain_intervals(canvas, curve, false);
        be_open_block(canvas, curve->label, "row from the top, value, its 95% interval");
        for (size_t j = 0; j < curve->count; j++) {
            be_put_estimate(canvas, curve->dots[j].x - 1, curve->dots[j].y);
        }
        /* Each curve has its own height in a row, so that equal values do not hide each other. */
        const double shift =
            rows->one_mark_each ? 0 : 0.8 * (((double)i + 0.5) / (double)panel->count - 0.5);
        be_plot_block(canvas,
                      "using 3:($1 + %.3f):($4 - $3):(0) with vectors nohead lc rgb colour[%zu]",
                      shift, curve->colour + 1);
        be_plot_block(canvas, "using 2:($1 + %.3f) with points %s", shift,
                      be_point_style(canvas->arena, curve));
    }
}
