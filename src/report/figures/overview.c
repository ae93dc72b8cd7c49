/* The figures across workloads: their speedups, and one roofline for all. */
#include <math.h>

#include "report/figures/overview.h"
#include "report/figures/roofline.h"

static const double LEAST_ROW_PT = 21, MOST_ROW_PT = 28;
static const double OFFLOAD_SHARE = 0.3; /* of the width beside the labels */
static const double GAP_PT = 12;

static bool has_means(const be_overview *overview) {
    return overview->count > 1 && !overview->spans_machines;
}

static const char *legend_of(const be_overview *overview, be_match which) {
    bool is_own = false;
    for (size_t i = 0; i < overview->count; i++) {
        const be_measured *first = overview->rows[i].matches[which].first;
        is_own |= first != NULL && be_is_own_code(first->machine, first->record);
    }
    return which == BE_OFFLOAD_OVER_CUDA && !is_own ? "tuned offload over tuned CUDA"
                                                    : be_match_names[which].legend;
}

typedef struct {
    const char *legend;
    size_t pen;
    const be_overall *overall;
    bool is_apart; /* it has a place in no summary */
} series;

/* Its legend with its mean. The rows' dots come between this and end_marks. */
static be_curve begin_marks(be_arena *arena, const be_overview *overview, series what) {
    const size_t count = what.overall->count;
    const char *share = count < overview->count
                            ? be_arena_format(arena, " (%zu of %zu)", count, overview->count)
                            : "";
    const char *label =
        be_join(arena, what.legend, ": ",
                be_enclose(arena, "", be_say_factor(arena, what.overall->mean), share));
    return (be_curve){.label = label, .colour = what.pen, .marker = what.pen, .scattered = true};
}

static void end_marks(be_arena *arena, const be_overview *overview, series what, be_curve curve,
                      be_panel *panel) {
    if (has_means(overview) && !what.is_apart) {
        be_add_dot(arena, &curve, (double)overview->count + 1, what.overall->mean);
        be_add_dot(arena, &curve, (double)overview->count + 2, what.overall->median);
    }
    be_add_curve(panel, curve);
}

static void add_match(be_arena *arena, const be_overview *overview, be_match which,
                      be_panel *panel) {
    static const be_match firsts[BE_OVERVIEW_KINDS][2] = {
        [BE_OF_CALLS] = {BE_PLAIN_OVER_SERIAL, BE_GPU_OVER_PLAIN},
        [BE_OF_PROGRAMS] = {BE_CPU_BY_TIMER, BE_GPU_BY_TIMER}};
    const series what = {
        legend_of(overview, which), which - firsts[overview->kind][overview->has_gpu],
        &overview->overall[which], be_match_names[which].topic == BE_OF_TENSOR_CORES};
    be_curve curve = begin_marks(arena, overview, what);
    for (size_t i = 0; i < overview->count; i++) {
        const be_match_result *match = &overview->rows[i].matches[which];
        be_add_dot(arena, &curve, (double)i + 1,
                   match->is_repeat ? be_no_estimate() : match->speedup);
    }
    end_marks(arena, overview, what, curve, panel);
}

/* It takes the pen of the one match that is never drawn. Its mean stands beside the speedups' only
 * if both are of the same rows. */
static void add_ceilings(be_arena *arena, const be_overview *overview, be_panel *panel) {
    const series what = {"ratio of the machines' ceilings", BE_PLAIN_OFFLOAD_OVER_CUDA,
                         &overview->ceilings,
                         overview->ceilings.count < overview->overall[BE_GPU_OVER_BEST].count};
    be_curve curve = begin_marks(arena, overview, what);
    for (size_t i = 0; i < overview->count; i++) {
        be_add_dot(arena, &curve, (double)i + 1, overview->rows[i].split.ceilings);
    }
    end_marks(arena, overview, what, curve, panel);
}

static be_rows label_rows(be_arena *arena, const be_files *files, const be_overview *overview) {
    const char **labels = be_arena_allocate(arena, overview->count + 2, sizeof *labels);
    const char **details = be_arena_allocate(arena, overview->count + 2, sizeof *details);
    for (size_t i = 0; i < overview->count; i++) {
        const be_overview_row *row = &overview->rows[i];
        labels[i] = row->scope->record->workload;
        details[i] = be_join(arena, be_say_figure_size(arena, row->group), ", ",
                             be_say_overview_input(arena, files, overview, row));
    }
    labels[overview->count] = "mean";
    details[overview->count] = "geometric";
    labels[overview->count + 1] = "median";
    details[overview->count + 1] = "";
    const size_t count = overview->count + (has_means(overview) ? 2 : 0);
    return (be_rows){labels, details, count,
                     .row_pt = fmax(LEAST_ROW_PT, fmin(MOST_ROW_PT, BE_PANEL_PT / (double)count))};
}

static void put_panel(be_canvas *canvas, be_panel *panel, const be_rows *rows, double left_pt,
                      double right_pt) {
    be_axis_include(&panel->y, 1);
    be_put_rows(canvas, panel, rows, left_pt, right_pt);
    be_script(canvas,
              "set arrow from first 1, graph 0 to first 1, graph 1 nohead back lc rgb ink\n");
}

/* NULL if there is none to show. */
static be_canvas *begin_speedups(const be_subject *subject, const be_overview *overview) {
    be_arena *arena = subject->arena;
    const be_files *files = subject->files;
    be_panel *panels = be_arena_allocate(arena, 2, sizeof *panels);
    panels[0].y.title = "speedup";
    panels[1].y.title = overview->has_gpu ? "offload/CUDA" : "best/plain";
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const bool aside =
            be_match_names[which].topic == BE_OF_OFFLOAD || which == BE_BEST_OVER_PLAIN;
        if (be_is_shown(overview, which)) {
            add_match(arena, overview, which, &panels[aside]);
        }
        if (which == BE_GPU_OVER_BEST) {
            add_ceilings(arena, overview, &panels[0]);
        }
    }
    if (panels[0].count + panels[1].count == 0) {
        be_add_sentence(&subject->figures->omissions,
                        "The overview is left out: its speedups are too uncertain.");
        return NULL;
    }
    be_canvas *canvas = be_canvas_open(
        arena, subject->figures->page,
        panels[0].count == 0 && overview->has_gpu ? "How does OpenMP offload compare with CUDA?"
        : overview->has_gpu                       ? "How much faster is the GPU?"
                                                  : "How much faster is better CPU code?",
        has_means(overview) ? "Speedups by workload; the key gives their geometric means" : "");
    be_put_curve_key(canvas, panels, 2);
    const be_rows rows = label_rows(arena, files, overview);
    const double left_pt = be_put_row_labels(canvas, &rows);
    const double right_pt = be_frame_end_pt(canvas);
    const double top_pt = canvas->top_pt;
    const bool both = panels[0].count > 0 && panels[1].count > 0;
    const double split_pt = right_pt - OFFLOAD_SHARE * (right_pt - left_pt);
    put_panel(canvas, &panels[panels[0].count == 0], &rows, left_pt,
              both ? split_pt - GAP_PT : right_pt);
    if (both) {
        canvas->top_pt = top_pt;
        put_panel(canvas, &panels[1], &rows, split_pt, right_pt);
    }
    be_remark(canvas, be_enclose(arena, "Times are ", be_say_overview_cache(overview, true), "."));
    be_remark(canvas, be_say_offload_sizes(arena, overview));
    be_remark(
        canvas,
        overview->ceilings.count > 0
            ? "The ratio of the ceilings is the speedup if both codes came equally near their own."
            : "");
    be_remark(canvas, be_is_shown(overview, BE_PINNED_OVER_BEST) ||
                              be_is_shown(overview, BE_STAGED_OVER_BEST) ||
                              be_is_shown(overview, BE_PAGEABLE_OVER_BEST)
                          ? "Speedups with copies are over the best CPU code, for one call."
                          : "");
    be_remark(canvas, be_overview_note(arena, files, overview, BE_OF_DEVICES));
    return canvas;
}

void be_end_overview_figure(const be_subject *subject, const be_overview *overview,
                            be_canvas *canvas, const char *name) {
    if (canvas != NULL) {
        be_end_remarks(subject, canvas);
        be_put_warnings(canvas,
                        be_overview_caption_warnings(subject->arena, subject->files, overview));
        BE_PUSH(subject->figures->drawn, be_canvas_close(canvas, name));
    }
}

void be_draw_overview(const be_subject *subject) {
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_overview overview = be_overview_of_files(subject->arena, subject->files, kind);
        if (overview.count > 0) {
            be_end_overview_figure(subject, &overview, begin_speedups(subject, &overview),
                                   be_overview_names[kind]);
        }
        if (overview.count > 0 && kind == BE_OF_CALLS) {
            be_end_overview_figure(subject, &overview,
                                   be_begin_overview_roofline(subject, &overview),
                                   "overview-roofline");
        }
    }
}
