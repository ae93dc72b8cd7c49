/* Thread scaling and parallel efficiency, each against its ideal line. */
#include "analysis/scaling.h"
#include "report/figures/subject.h"

enum { MOST_SIZES = 4, COMFORTABLE_CURVES = 8 };
enum { SPEEDUP, EFFICIENCY, PANELS };

static size_t scaling_sizes(be_arena *arena, const be_series *series) {
    size_t count = 0;
    for (size_t i = 0; i < series->count; i++) {
        count += be_scaling_cases(arena, &series->points[i]).count > 0;
    }
    return count;
}

static void add_curves(be_panel *panels, be_arena *arena, const be_track *track, size_t most) {
    const size_t sizes = scaling_sizes(arena, track->series);
    for (size_t i = 0, seen = 0; i < track->series->count; i++) {
        const be_point *point = &track->series->points[i];
        const be_entries cases = be_scaling_cases(arena, point);
        if (cases.count == 0 || !be_is_sampled(seen++, sizes, most)) {
            continue;
        }
        be_curve look = track->look;
        look.label = be_join(arena, look.label, ", ", be_say_figure_size(arena, point->group));
        look.marker = panels->count % BE_PENS;
        look.dash = track->sheet->tag[0] != '\0' ? look.dash : 2 + panels->count % MOST_SIZES;
        for (size_t which = 0; which < PANELS; which++) {
            be_curve curve = look;
            for (size_t j = 0; j < cases.count; j++) {
                const be_measured *entry = cases.items[j];
                be_add_dot(arena, &curve, be_threads_used(entry->record),
                           which == SPEEDUP ? be_thread_speedup(entry) : entry->efficiency);
            }
            be_add_curve(&panels[which], curve);
        }
    }
}

static void add_ideal(be_arena *arena, be_panel *panel, const char *label, double first,
                      double last) {
    be_curve ideal = {.label = label, .dash = 1, .guide = true};
    be_add_dot(arena, &ideal, panel->x.low, be_exactly(first));
    be_add_dot(arena, &ideal, panel->x.high, be_exactly(last));
    be_axis_include(&panel->y, last);
    be_add_curve(panel, ideal);
}

void be_draw_threads(const be_subject *subject) {
    be_arena *arena = subject->arena;
    size_t scaling = 0;
    for (size_t i = 0; i < subject->track_count; i++) {
        scaling += scaling_sizes(arena, subject->tracks[i].series) > 0;
    }
    if (scaling == 0) {
        return;
    }
    const size_t share = COMFORTABLE_CURVES > scaling ? COMFORTABLE_CURVES / scaling : 1;
    be_panel *panels = be_arena_allocate(arena, PANELS, sizeof *panels);
    panels[SPEEDUP].x = panels[EFFICIENCY].x =
        (be_plot_axis){.title = "threads", .scale = BE_SCALE_BINARY};
    panels[SPEEDUP].y.title = "speedup over one thread";
    panels[EFFICIENCY].y = (be_plot_axis){.title = "parallel efficiency", .scale = BE_SCALE_LINEAR};
    for (size_t i = 0; i < subject->track_count; i++) {
        add_curves(panels, arena, &subject->tracks[i], share < MOST_SIZES ? share : MOST_SIZES);
    }
    bool from_one = true;
    for (size_t i = 0; i < panels->count; i++) {
        from_one &= panels->curves[i].dots[0].x == 1;
    }
    add_ideal(arena, &panels[SPEEDUP], "ideal", panels->x.low, panels->x.high);
    add_ideal(arena, &panels[EFFICIENCY], "", 1, 1);
    /* A linear axis has no margin of its own, and starts at 0. */
    panels[EFFICIENCY].y.high *= 1.08;
    panels[EFFICIENCY].y.low = 0;
    be_canvas *canvas = be_begin_figure(subject, "Thread scaling, by variant and size");
    be_put_curve_key(canvas, panels, 1);
    const double top_pt = canvas->top_pt;
    for (size_t which = 0; which < PANELS; which++) {
        if (canvas->page.wide) {
            be_use_strip(canvas, which, PANELS);
            canvas->top_pt = top_pt;
        }
        be_put_panel(canvas, &panels[which], (canvas->page.wide ? 1 : 0.75) * BE_PANEL_PT);
    }
    be_use_strip(canvas, 0, 1);
    be_remark(canvas, "Efficiency is the speedup divided by the threads that ran.");
    be_remark(canvas, "A point whose interval spans a factor of 4 is too uncertain to draw.");
    if (!from_one) {
        be_remark(canvas,
                  "A curve without a one-thread case is assumed to start on the ideal line.");
    }
    be_end_figure(subject, canvas, "");
}
