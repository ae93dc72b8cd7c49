/* Sets labels in a column beside a panel, each as near to its mark's height as the others allow. */
#include "report/figures/callouts.h"

#include <math.h>

#include "analysis/order.h"

static const double PITCH_PT = 8.5;
static const double MOST_LABEL_PT = 100;
static const double BEND_PT = 12; /* from the frame to the labels' markers */
static const double MARKER_PT = 5;

typedef struct {
    const be_curve *curve;
    be_dot dot;
    double mark_pt, label_pt; /* from the top */
} callout;

static int by_height(const void *left, const void *right) {
    const callout *a = left;
    const callout *b = right;
    return BE_FIRST_OF(BE_ORDER(a->mark_pt, b->mark_pt), BE_ORDER(a->curve, b->curve));
}

/* Label i belongs i pitches below the first, plus a slack that may only grow. The slack that it
 * gets is midway between what the marks above it and those below it ask for. */
static void spread(callout *all, size_t count, be_frame frame) {
    const double most_pt = frame.top_pt + frame.height_pt - (double)(count - 1) * PITCH_PT;
    for (size_t i = 0; i < count; i++) {
        double above_pt = -INFINITY;
        double below_pt = INFINITY;
        for (size_t j = 0; j < count; j++) {
            const double slack_pt = all[j].mark_pt - (double)j * PITCH_PT;
            above_pt = j <= i ? fmax(above_pt, slack_pt) : above_pt;
            below_pt = j >= i ? fmin(below_pt, slack_pt) : below_pt;
        }
        all[i].label_pt =
            fmin(fmax((above_pt + below_pt) / 2, frame.top_pt), most_pt) + (double)i * PITCH_PT;
    }
}

static void put_callout(be_canvas *canvas, const callout *one) {
    static const char leader[] = "nohead back lw 0.9 lc rgb leader";
    be_arena *arena = canvas->arena;
    const be_curve *curve = one->curve;
    const double edge_pt = canvas->frame.right_pt;
    be_script(canvas, "set arrow from first %.6e, %.6e to graph 1, first %.6e %s dt 3\n",
              one->dot.x, one->dot.y.value, one->dot.y.value, leader);
    be_script(canvas, "set arrow from graph 1, first %.6e to screen X(%.1f), Y(%.1f) %s\n",
              one->dot.y.value, edge_pt + BEND_PT - 3, one->label_pt, leader);
    if (!curve->guide) {
        be_put_text(canvas, "", edge_pt + BEND_PT, one->label_pt,
                    be_join(arena, "point", " ", be_point_style(arena, curve)));
    }
    be_put_text(canvas, be_fit_text(arena, curve->label, MOST_LABEL_PT / BE_SMALL_SCALE),
                edge_pt + BEND_PT + (curve->guide ? -2 : MARKER_PT), one->label_pt,
                curve->guide ? "font font_of(6) tc rgb guide" : "font font_of(6)");
}

void be_put_panel_with_callouts(be_canvas *canvas, const be_panel *panel, double least_pt) {
    double widest_pt = 0;
    for (size_t i = 0; i < panel->count; i++) {
        widest_pt = fmax(widest_pt, BE_SMALL_SCALE * be_text_pt(panel->curves[i].label));
    }
    const double right_pt = canvas->right_pt;
    canvas->top_pt += PITCH_PT / 2;
    /* The margin that a frame leaves anyway holds the bend. */
    canvas->right_pt -= MARKER_PT + fmin(widest_pt, MOST_LABEL_PT) + BE_EDGE_PT;
    be_put_panel(canvas, panel, fmax(least_pt, (double)panel->count * PITCH_PT));
    canvas->right_pt = right_pt;
    /* A grid would pass for leaders, and without a box the labels' markers would pass for data. */
    be_script(canvas, "unset grid; set border 15\n");

    const be_plot_axis y = be_axis_padded(panel->y);
    callout all[BE_COUNT(panel->curves)];
    for (size_t i = 0; i < panel->count; i++) {
        const be_curve *curve = &panel->curves[i];
        const be_dot dot = curve->dots[curve->count - 1];
        const double depth = log(y.high / dot.y.value) / log(y.high / y.low);
        all[i] = (callout){curve, dot, canvas->frame.top_pt + depth * canvas->frame.height_pt, 0};
    }
    be_sort(all, panel->count, sizeof *all, by_height);
    spread(all, panel->count, canvas->frame);
    for (size_t i = 0; i < panel->count; i++) {
        put_callout(canvas, &all[i]);
    }
}
