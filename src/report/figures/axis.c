/* Chooses tics whose labels fit, and writes an axis. */
#include "report/figures/axis.h"

#include <math.h>

enum { MOST_TICS = 16 };

static const double LEAST_RATIO = 1.3;   /* between the ends of a logarithmic axis */
static const double SHIFTED_SHARE = 0.6; /* of the axis, that marks at one value spread over */
static const double INTERVAL_REACH = 2;
static const double LARGE = 65536;

typedef struct {
    double values[MOST_TICS];
    const char *labels[MOST_TICS];
    size_t count; /* may pass MOST_TICS, which then means too many */
} tics;

void be_axis_include(be_plot_axis *axis, double value) {
    if (isfinite(value) && value > 0) {
        axis->low = axis->high > 0 ? fmin(axis->low, value) : value;
        axis->high = fmax(axis->high, value);
    }
}

void be_axis_include_estimate(be_plot_axis *axis, be_estimate estimate) {
    be_axis_include(axis, estimate.value);
    if (be_has_interval(estimate)) {
        be_axis_include(axis, fmax(estimate.low, estimate.value / INTERVAL_REACH));
        be_axis_include(axis, fmin(estimate.high, estimate.value * INTERVAL_REACH));
    }
}

double be_axis_shift(size_t index, size_t count) {
    return pow(LEAST_RATIO, SHIFTED_SHARE * (((double)index + 0.5) / (double)count - 0.5));
}

be_plot_axis be_axis_padded(be_plot_axis axis) {
    if (axis.scale == BE_SCALE_LINEAR) {
        return (be_plot_axis){axis.title, axis.scale, .high = 1.03 * axis.high,
                              .counts = axis.counts};
    }
    const double ratio = axis.high / axis.low;
    const double margin = fmax(pow(ratio, 0.04), sqrt(LEAST_RATIO / ratio));
    axis.only = axis.scale == BE_SCALE_BINARY && ratio == 1 ? axis.low : 0;
    axis.low /= margin;
    axis.high *= margin;
    return axis;
}

static const char *say_power(be_arena *arena, const char *base, int exponent) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const char *text = base;
    for (const char *digit = be_arena_format(arena, "%d", exponent); *digit != '\0'; digit++) {
        text = be_arena_format(arena, "%s%s", text, *digit == '-' ? "⁻" : raised[*digit - '0']);
    }
    return text;
}

const char *be_say_extent(be_arena *arena, double extent) {
    const double whole = round(extent);
    const bool power = whole >= LARGE && exp2(round(log2(whole))) == whole;
    return power ? say_power(arena, "2", (int)lround(log2(whole)))
                 : be_arena_format(arena, "%.0f", whole);
}

static const char *say_tic(be_arena *arena, const be_plot_axis *axis, double value, double base) {
    if (base == 2) {
        return axis->high > LARGE ? say_power(arena, "2", (int)lround(log2(value)))
                                  : be_arena_format(arena, "%g", value);
    }
    const bool plain = axis->high < 1e6 && (axis->scale == BE_SCALE_LINEAR || axis->low > 1e-4);
    if (plain) {
        return be_arena_format(arena, "%g", value);
    }
    const double exponent = floor(log10(value) + 1e-9);
    const double lead = value / pow(10, exponent);
    const char *start = fabs(lead - 1) < 1e-6 ? "10" : be_arena_format(arena, "%g·10", lead);
    return say_power(arena, start, (int)exponent);
}

static void add_tic(tics *all, be_arena *arena, const be_plot_axis *axis, double value,
                    double base) {
    if (value >= axis->low && value <= axis->high && all->count++ < MOST_TICS) {
        all->values[all->count - 1] = value;
        all->labels[all->count - 1] = say_tic(arena, axis, value, base);
    }
}

/* Every `stride`-th power of `base`; a stride of 0 gives 1, 2 and 5 times every power. */
static tics power_tics(be_arena *arena, const be_plot_axis *axis, double base, int stride) {
    tics all = {0};
    const int last = (int)ceil(log(axis->high) / log(base));
    for (int exponent = (int)floor(log(axis->low) / log(base)); exponent <= last; exponent++) {
        const double power = pow(base, exponent);
        if ((stride == 0 || exponent % stride == 0) && (base != 2 || exponent >= 0)) {
            add_tic(&all, arena, axis, power, base);
        }
        if (stride == 0) {
            add_tic(&all, arena, axis, 2 * power, base);
            add_tic(&all, arena, axis, 5 * power, base);
        }
    }
    return all;
}

/* Equal steps of 1, 2 or 5 times a power of ten, which grow with `coarseness`. */
static tics even_tics(be_arena *arena, const be_plot_axis *axis, int coarseness) {
    static const double leads[] = {1, 2, 5};
    const int decades = coarseness / 3;
    const double step =
        fmax(axis->scale == BE_SCALE_BINARY || axis->counts ? 1 : 0,
             leads[coarseness % 3] * pow(10, floor(log10(axis->high - axis->low)) - 1 + decades));
    tics all = {0};
    for (int i = 0; i <= MOST_TICS; i++) {
        add_tic(&all, arena, axis, (ceil(axis->low / step) + i) * step, 10);
    }
    return all;
}

static bool fits(const tics *all, const be_plot_axis *axis, double length_pt, bool across) {
    for (size_t i = 1; i < all->count && all->count <= MOST_TICS; i++) {
        const double share =
            axis->scale == BE_SCALE_LINEAR
                ? (all->values[i] - all->values[i - 1]) / axis->high
                : log(all->values[i] / all->values[i - 1]) / log(axis->high / axis->low);
        const double needed_pt =
            across ? (be_text_pt(all->labels[i]) + be_text_pt(all->labels[i - 1])) / 2 + 5
                   : 1.2 * BE_LINE_PT;
        if (share * length_pt < needed_pt) {
            return false;
        }
    }
    return all->count <= MOST_TICS;
}

static tics choose_tics(be_arena *arena, const be_plot_axis *axis, double length_pt, bool across) {
    if (axis->only > 0) {
        const char *label =
            axis->only_label != NULL ? axis->only_label : be_say_extent(arena, axis->only);
        return (tics){{axis->only}, {label}, 1};
    }
    const bool binary = axis->scale == BE_SCALE_BINARY;
    const bool narrow =
        binary ? power_tics(arena, axis, 2, 1).count < 2 : axis->high < 6 * axis->low;
    const bool even = axis->scale == BE_SCALE_LINEAR || narrow;
    /* Coarser tics always fit in the end, as one alone does. */
    for (int coarseness = 0;; coarseness++) {
        const tics all = even     ? even_tics(arena, axis, coarseness)
                         : binary ? power_tics(arena, axis, 2, coarseness + 1)
                                  : power_tics(arena, axis, 10, coarseness);
        if (fits(&all, axis, length_pt, across)) {
            return all;
        }
    }
}

static void put_axis(be_canvas *canvas, const be_plot_axis *axis, char name, double length_pt) {
    be_arena *arena = canvas->arena;
    const tics all = choose_tics(arena, axis, length_pt, name == 'x');
    be_script(canvas, "set %crange [%.9g:%.9g]; %sset logscale %c\n", name, axis->low, axis->high,
              axis->scale == BE_SCALE_LINEAR ? "un" : "", name);
    const char *list = "";
    for (size_t i = 0; i < all.count; i++) {
        const char *label = be_escaped(arena, be_write_gnuplot, all.labels[i]);
        list = be_join(arena, list, ", ", be_arena_format(arena, "%s %.9e", label, all.values[i]));
    }
    be_script(canvas, "set %ctics (%s)\nset grid %ctics back lt 1 lw 0.8 lc rgb rule\n", name, list,
              name);
}

void be_put_x_axis(be_canvas *canvas, be_plot_axis axis) {
    const be_frame frame = canvas->frame;
    put_axis(canvas, &axis, 'x', frame.right_pt - frame.left_pt);
    canvas->top_pt += axis.title != NULL ? 14 : 17;
    if (axis.title != NULL) {
        be_put_text(canvas, axis.title, (frame.left_pt + frame.right_pt) / 2,
                    canvas->top_pt + BE_LINE_PT / 2, "center");
        canvas->top_pt += BE_LINE_PT + 3;
    }
}

void be_put_y_axis(be_canvas *canvas, be_plot_axis axis) {
    put_axis(canvas, &axis, 'y', canvas->frame.height_pt);
    be_put_text(canvas, axis.title, canvas->left_pt + BE_EDGE_PT + 2,
                canvas->top_pt - canvas->frame.height_pt / 2, "center rotate by 90");
}
