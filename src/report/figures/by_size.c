/* Speedup, time and throughput along the sizes. */
#include "analysis/best_way.h"
#include "report/figures/shapes.h"
#include "report/figures/sizes.h"

static const char BEST_NOTE[] = "Each variant has its best parameters at each size.";
static const char BEST_WAY_NOTE[] = "The best way is the shortest total from that kind of memory, "
                                    "staged and overlapped copies included.";

static be_estimate speedup(const be_subject *subject, const be_measured *entry, be_charge charge) {
    (void)subject;
    return be_charged_speedup(entry, charge);
}

/* A CPU case has nothing to copy, and stands beside the GPU's in every panel. */
static be_estimate seconds(const be_subject *subject, const be_measured *entry, be_charge charge) {
    (void)subject;
    return be_charged_time(entry, be_on_gpu(entry->record) ? charge : BE_KERNEL_ALONE);
}

static be_estimate rate(const be_subject *subject, const be_measured *entry, be_charge charge) {
    (void)charge;
    return be_rate_of(subject->sheets[0].scope, entry);
}

static const char *best_note(const be_subject *subject) {
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_series *series = subject->tracks[i].series;
        for (size_t j = 0; j < series->count; j++) {
            if (series->points[j].entries[0]->swept) {
                return BEST_NOTE;
            }
        }
    }
    return "";
}

static const char *say_imprecise_totals(const be_subject *subject) {
    size_t imprecise = 0;
    size_t all = 0;
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_series *series = subject->tracks[i].series;
        for (const be_point *point = series->points; point < series->points + series->count;
             point++) {
            for (be_charge charge = BE_WITH_PINNED; charge < BE_CHARGE_COUNT; charge++) {
                const be_measured *best = point->best[charge];
                if (best != NULL && point->group->on_axis && be_has_value(best->speedup_total)) {
                    imprecise += best->marks[BE_MARK_IMPRECISE_TOTAL];
                    all++;
                }
            }
        }
    }
    if (imprecise == 0) {
        return "";
    }
    const double precision = subject->sheets[0].analysis->results->precision;
    const char *target = subject->sheet_count == 1
                             ? be_arena_format(subject->arena, "%g%%", 100 * precision)
                             : "the precision asked for";
    return be_arena_format(subject->arena,
                           "Of the times with transfers, %zu of %zu are not known to %s.",
                           imprecise, all, target);
}

/* Returns whether any dot is of a case that has a baseline other than itself. */
static bool fill_panel(be_panel *panel, const be_subject *subject, be_quantity *quantity,
                       be_charge charge) {
    const be_size_axis sizes = be_size_axis_of(subject);
    bool any_rival = false;
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_series *series = subject->tracks[i].series;
        be_curve curve = be_curve_of(subject->arena, &subject->tracks[i], series->count);
        curve.shift = sizes.single ? be_axis_shift(i, subject->track_count) : 0;
        curve.scattered = sizes.unrelated;
        for (size_t j = 0; j < series->count; j++) {
            const be_group *group = series->points[j].group;
            const bool uncharged = quantity == seconds && !be_on_gpu(series->first->record);
            const be_measured *best = series->points[j].best[uncharged ? BE_KERNEL_ALONE : charge];
            if (best != NULL && group->on_axis) {
                be_add_dot(&curve, be_place_of(&sizes, group), quantity(subject, best, charge));
                any_rival |= group->baseline != NULL && best != group->baseline;
            }
        }
        be_add_curve(panel, curve);
    }
    return any_rival;
}

/* Where a sweep names the variants of a figure, the best way might be one that it leaves out. */
static bool add_best_ways(be_panel *panel, const be_subject *subject, be_charge charge) {
    const be_size_axis sizes = be_size_axis_of(subject);
    const size_t plain_curves = panel->count;
    for (size_t i = 0; !subject->chosen && plain_curves > 0 && i < subject->sheet_count; i++) {
        const be_sheet *sheet = &subject->sheets[i];
        const be_series ways = be_best_way(subject->arena, sheet->scope);
        be_curve curve = be_guide(
            subject->arena, be_join(subject->arena, "best way", " ", sheet->tag), i, ways.count);
        for (const be_point *point = ways.points; point < ways.points + ways.count; point++) {
            if (point->best[charge] != NULL && point->group->on_axis) {
                const be_estimate gain = be_charged_speedup(point->best[charge], charge);
                be_add_dot(&curve, be_place_of(&sizes, point->group), gain);
                be_axis_include_estimate(&panel->y, gain);
            }
        }
        be_add_curve(panel, curve);
    }
    return panel->count > plain_curves;
}

/* Where a figure's panels go: below each other in one column, and side by side in two. */
typedef struct {
    size_t count, placed;
    double top_pt;
} panel_places;

enum { MOST_IN_LINE = 4 }; /* at their usual size, across or down a page */

static double place_panel(be_canvas *canvas, panel_places *places, be_panel *panel,
                          be_plot_axis sizes, const char *const *heading) {
    const bool beside = canvas->page.wide && places->count > 1;
    const bool crowded = places->count > MOST_IN_LINE;
    if (beside) {
        const size_t across = crowded ? (places->count + 1) / 2 : places->count;
        places->top_pt = places->placed % across == 0 ? canvas->top_pt : places->top_pt;
        canvas->top_pt = places->top_pt;
        be_use_strip(canvas, places->placed % across, across);
    }
    be_put_line(canvas, be_join(canvas->arena, heading[0], "; ", beside ? "" : heading[1]));
    if (beside) { /* the frames must stay level, whether or not there is a second line */
        canvas->top_pt = places->top_pt + BE_LINE_PT;
        be_put_line(canvas, be_fit_text(canvas->arena, heading[1],
                                        canvas->right_pt - canvas->left_pt - 2 * BE_EDGE_PT));
        canvas->top_pt = places->top_pt + 2 * BE_LINE_PT;
    }
    canvas->top_pt += 4;
    panel->x = sizes;
    panel->x.title = ++places->placed == places->count || beside ? sizes.title : NULL;
    return places->count == 1 ? BE_PANEL_PT : beside ? 110 : crowded ? 70 : 92;
}

static const char *put_speedups(const be_subject *subject, be_canvas *canvas, be_panel *panel,
                                be_charge charge, be_plot_axis axis, panel_places *places) {
    be_arena *arena = subject->arena;
    const be_track *leader = be_leader(subject, subject->sheets);
    const be_crossing crossing =
        leader != NULL ? be_find_crossing(leader->series, charge) : (be_crossing){0};
    const char *const heading[] = {
        leader != NULL || places->count > 1 ? be_charge_names[charge] : "",
        crossing.smallest != crossing.largest
            ? be_join(arena, "break-even", ": ", be_say_crossing(arena, &crossing))
            : ""};
    be_axis_include(&panel->y, 1);
    const char *note =
        be_put_panel(canvas, panel, place_panel(canvas, places, panel, axis, heading));
    be_script(canvas,
              "set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink\n");
    if (crossing.kind == BE_CROSSING_BRACKETED) {
        const be_size_axis sizes = be_size_axis_of(subject);
        be_script(canvas,
                  "set object rectangle from first %.9e, graph 0 to first %.9e, graph 1 back "
                  "fc rgb shade fs transparent solid 0.7 noborder\n",
                  be_place_of(&sizes, crossing.loses), be_place_of(&sizes, crossing.wins));
    }
    return note;
}

static bool is_bracketed(const be_series *series) {
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        if (be_find_crossing(series, charge).kind == BE_CROSSING_BRACKETED) {
            return true;
        }
    }
    return false;
}

static void draw_speedup_panels(const be_subject *subject, const char *what) {
    be_panel *panels = be_arena_allocate(subject->arena, BE_CHARGE_COUNT, sizeof *panels);
    be_plot_axis sizes = be_size_axis_of(subject).axis;
    be_plot_axis speedups = {.title = "speedup"};
    size_t shown = 0;
    bool any_rival = false;
    bool any_best_way = false;
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        panels[charge].y.title = speedups.title;
        any_rival |= fill_panel(&panels[charge], subject, speedup, charge);
        any_best_way |= add_best_ways(&panels[charge], subject, charge);
        be_axis_include(&sizes, panels[charge].x.low);
        be_axis_include(&sizes, panels[charge].x.high);
        be_axis_include(&speedups, panels[charge].y.low);
        be_axis_include(&speedups, panels[charge].y.high);
        shown += panels[charge].count > 0;
    }
    if (shown == 0 || !any_rival) {
        return;
    }
    be_canvas canvas;
    be_begin_figure(subject, &canvas, what);
    be_put_curve_key(&canvas, panels, BE_CHARGE_COUNT);
    const char *note = "";
    panel_places places = {.count = shown};
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        if (panels[charge].count > 0) {
            /* Side by side, the eye compares heights. */
            panels[charge].y = canvas.page.wide ? speedups : panels[charge].y;
            note = put_speedups(subject, &canvas, &panels[charge], charge, sizes, &places);
        }
    }
    be_use_strip(&canvas, 0, 1);
    const be_track *leader = be_leader(subject, subject->sheets);
    if (leader != NULL && sizes.low < sizes.high) {
        note = be_arena_format(subject->arena, "%s Break-even%s is for %s.", note,
                               is_bracketed(leader->series) ? ", shaded," : "",
                               be_fit_text(subject->arena, leader->label, BE_COLUMN_PT));
    }
    be_put_note(&canvas, panels[BE_ONE_CALL].count > 0 ? be_queue_note : "");
    be_put_note(&canvas, any_best_way ? BEST_WAY_NOTE : "");
    be_put_note(&canvas, say_imprecise_totals(subject));
    be_end_figure(subject, &canvas, "speedup", "",
                  be_join(subject->arena, note, " ", best_note(subject)));
}

void be_draw_speedup(const be_subject *subject) {
    const char *what = be_join(subject->arena, "Speedup over", " ", be_say_baselines(subject));
    draw_speedup_panels(subject, what);
    be_draw_shapes(subject, speedup, "speedup", what, "speedup");
}

static bool has_totals(const be_subject *subject, be_charge charge) {
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_series *series = subject->tracks[i].series;
        for (size_t j = 0; j < series->count; j++) {
            if (series->points[j].best[charge] != NULL && series->points[j].group->on_axis) {
                return true;
            }
        }
    }
    return false;
}

void be_draw_time(const be_subject *subject) {
    be_panel *panels = be_arena_allocate(subject->arena, BE_CHARGE_COUNT, sizeof *panels);
    be_plot_axis sizes = be_size_axis_of(subject).axis;
    be_plot_axis times = {.title = "seconds"};
    panel_places places = {0};
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        if (has_totals(subject, charge)) {
            fill_panel(&panels[charge], subject, seconds, charge);
            be_axis_include(&sizes, panels[charge].x.low);
            be_axis_include(&sizes, panels[charge].x.high);
            be_axis_include(&times, panels[charge].y.low);
            be_axis_include(&times, panels[charge].y.high);
            places.count++;
        }
    }
    if (places.count == 0) {
        return;
    }
    be_canvas canvas;
    be_begin_figure(subject, &canvas, "Time of one call");
    be_put_curve_key(&canvas, panels, BE_CHARGE_COUNT);
    const char *note = "";
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        be_panel *panel = &panels[charge];
        const char *const heading[] = {places.count > 1 ? be_charge_names[charge] : "", ""};
        if (panel->count > 0) {
            panel->y = times;
            note =
                be_put_panel(&canvas, panel, place_panel(&canvas, &places, panel, sizes, heading));
        }
    }
    be_use_strip(&canvas, 0, 1);
    be_put_note(&canvas, panels[BE_ONE_CALL].count > 0 ? be_queue_note : "");
    be_end_figure(subject, &canvas, "time", "",
                  be_join(subject->arena, note, " ", best_note(subject)));
}

void be_draw_throughput(const be_subject *subject) {
    const char *unit = subject->sheets[0].scope->rate_unit;
    be_panel panel = {.x = be_size_axis_of(subject).axis, .y = {.title = unit}};
    fill_panel(&panel, subject, rate, BE_KERNEL_ALONE);
    if (panel.count > 0) {
        be_draw_panel(subject, &panel, "throughput", "Throughput without transfers",
                      best_note(subject));
    }
    be_draw_shapes(subject, rate, "throughput", "Throughput", unit);
}
