/* Each workload's speedup by the number of calls for each copy in and out, with a panel for each
 * way of copying. */
#include <math.h>

#include "analysis/reuse.h"
#include "report/figures/overview.h"

static const double LEAST_REACH = 100; /* of the axis, in calls */
static const double PANEL_PT = 105;

/* The rows from `first` up to `end` that one figure has pens for. */
typedef struct {
    const be_overview *overview;
    size_t first, end;
    double reach;
} page;

/* Well past the last crossing. */
static double reach_of(const page *self) {
    double calls = LEAST_REACH;
    for (size_t i = self->first; i < self->end; i++) {
        for (size_t j = 0; j < BE_REPAID_CHARGES; j++) {
            const double crossing = self->overview->rows[i].calls[be_repaid_charges[j]].value;
            calls = isfinite(crossing) ? fmax(calls, 3 * crossing) : calls;
        }
    }
    return pow(10, ceil(log10(calls)));
}

/* Its name, and its crossing in each panel. */
static const char *label_of(const be_subject *subject, const be_overview *overview,
                            const be_overview_row *row) {
    be_arena *arena = subject->arena;
    const char *crossings = "";
    for (size_t i = 0; i < BE_REPAID_CHARGES; i++) {
        const be_charge charge = be_repaid_charges[i];
        const char *calls = be_say_calls(arena, row->calls[charge].value);
        if (overview->calls[charge].count > 0) {
            crossings = be_join(arena, crossings, ", ", calls[0] != '\0' ? calls : "-");
        }
    }
    return be_join(arena, be_say_overview_row(arena, subject->files, overview, row), ": ",
                   crossings);
}

/* A dot at 1, 2, 5, 10 and so on, and one at the crossing. */
static void add_dots(be_arena *arena, be_curve *curve, be_reuse reuse, double crossing,
                     double reach) {
    static const double leads[] = {1, 2, 5};
    double last = 0;
    for (size_t i = 0; last < reach; i++) {
        const size_t decade = i / BE_COUNT(leads);
        const double calls = leads[i % BE_COUNT(leads)] * pow(10, (double)decade);
        if (last < crossing && crossing < calls) {
            be_add_dot(arena, curve, crossing, be_reportable(be_speedup_after(reuse, crossing)));
        }
        be_add_dot(arena, curve, calls, be_reportable(be_speedup_after(reuse, calls)));
        last = calls;
    }
}

static void fill_panel(be_arena *arena, be_panel *panel, const page *self, be_charge charge,
                       const char *const *labels) {
    panel->x.title =
        charge == BE_WHOLE_PROCESS ? "calls in one process" : "calls for each copy in and out";
    panel->y.title = "speedup";
    for (size_t i = self->first; i < self->end; i++) {
        const be_overview_row *row = &self->overview->rows[i];
        const size_t pen = i - self->first;
        be_curve curve = {.label = labels[pen], .colour = pen, .marker = pen};
        add_dots(arena, &curve, (be_reuse){row->group, charge, true}, row->calls[charge].value,
                 self->reach);
        be_add_curve(panel, curve);
    }
}

static void put_panels(be_canvas *canvas, be_panel *panels, const be_charge *charges,
                       size_t count) {
    const bool beside = canvas->page.wide;
    const double top_pt = canvas->top_pt;
    be_plot_axis y = panels->y;
    be_axis_include(&y, 1);
    for (size_t i = 0; i < count; i++) {
        be_axis_include(&y, panels[i].y.low);
        be_axis_include(&y, panels[i].y.high);
    }
    for (size_t i = 0; i < count; i++) {
        panels[i].y = y;
        be_use_strip(canvas, beside ? i : 0, beside ? count : 1);
        canvas->top_pt = beside ? top_pt : canvas->top_pt;
        if (charges[i] != BE_WHOLE_PROCESS) {
            be_put_line(canvas, be_enclose(canvas->arena, "With ", be_charge_transfers[charges[i]],
                                           " copies"));
            canvas->top_pt += BE_FONT_PT / 2; /* the top tic's label stands above the frame */
        }
        be_put_panel(canvas, &panels[i], beside || count == 1 ? BE_PANEL_PT : PANEL_PT);
        be_script(canvas,
                  "set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink\n");
    }
    be_use_strip(canvas, 0, 1);
}

/* NULL if there is nothing to show. */
static be_canvas *begin_page(const be_subject *subject, const page *self) {
    be_arena *arena = subject->arena;
    const be_overview *overview = self->overview;
    const char *labels[BE_PENS] = {NULL};
    for (size_t i = self->first; i < self->end; i++) {
        labels[i - self->first] = label_of(subject, overview, &overview->rows[i]);
    }
    be_panel *panels = be_arena_allocate(arena, BE_REPAID_CHARGES, sizeof *panels);
    be_charge charges[BE_REPAID_CHARGES];
    size_t count = 0;
    be_sentences ways = {0};
    for (size_t i = 0; i < BE_REPAID_CHARGES; i++) {
        charges[count] = be_repaid_charges[i];
        be_add_once(&ways,
                    overview->kind == BE_OF_CALLS && overview->calls[charges[count]].count > 0
                        ? be_charge_transfers[charges[count]]
                        : "");
        fill_panel(arena, &panels[count], self, charges[count], labels);
        count += panels[count].count > 0;
    }
    const char *with = be_enclose(arena, ", with ", be_say_list(arena, &ways), " copies");
    if (count == 0) {
        return NULL;
    }
    be_canvas *canvas = be_canvas_open(
        arena, subject->figures->page, "How many calls repay the GPU's copies and set-up?",
        be_join(arena, "The key gives the calls from which it beats the CPU", "", with));
    be_put_curve_key(canvas, panels, count);
    put_panels(canvas, panels, charges, count);
    be_remark(canvas, be_reuse_note(arena, overview));
    be_remark(canvas, "Each workload is at its size in the overview.");
    be_remark(canvas, be_say_overview_hardware(arena, subject->files, overview));
    return canvas;
}

void be_draw_reuse(const be_subject *subject) {
    static const char *const names[BE_OVERVIEW_KINDS] = {
        [BE_OF_CALLS] = "reuse", [BE_OF_PROGRAMS] = "reuse-programs"};
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_overview overview = be_overview_of_files(subject->arena, subject->files, kind);
        for (size_t first = 0; first < overview.count; first += BE_PENS) {
            page self = {&overview, first,
                         .end =
                             first + BE_PENS < overview.count ? first + BE_PENS : overview.count};
            self.reach = reach_of(&self);
            const char *name = first > 0 ? be_arena_format(subject->arena, "%s-%zu", names[kind],
                                                           first / BE_PENS + 1)
                                         : names[kind];
            be_end_overview_figure(subject, &overview, begin_page(subject, &self), name);
        }
    }
}
