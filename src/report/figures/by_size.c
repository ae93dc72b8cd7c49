/* Speedup, time and throughput along the sizes. */
#include <stdlib.h>

#include "analysis/best_way.h"
#include "report/figures/sizes.h"

enum { MOST_IN_LINE = 4 }; /* panels at their usual size, across or down a page */

/* A panel for each charge: below each other in one column, and side by side in two. */
typedef struct {
    const be_record *record; /* one of its cases */
    be_size_axis sizes;
    be_panel panels[BE_CHARGE_COUNT];
    be_plot_axis x, y;    /* that hold them all */
    size_t count, placed; /* of those that are not empty */
    double top_pt;        /* of the latest line of panels */
    BE_LIST(const be_measured *) best_ways;
} panel_set;

static void end_figure(const be_subject *subject, be_canvas *canvas) {
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_fastest_cases cases = subject->tracks[i].on_axis[BE_KERNEL_ALONE];
        for (size_t j = 0; j < cases.count; j++) {
            be_show_case(canvas, cases.items[j]);
            be_remark(canvas, cases.items[j]->swept
                                  ? "Each variant has its best parameters at each size."
                                  : "");
        }
    }
    be_end_figure(subject, canvas, "");
}

static be_curve along_sizes(be_curve curve, const be_subject *subject, const be_size_axis *sizes,
                            be_fastest_cases cases, be_quantity quantity, be_charge charge) {
    for (size_t i = 0; i < cases.count; i++) {
        be_add_dot(subject->arena, &curve, be_place_of(sizes, cases.items[i]->group),
                   be_quantity_of(subject, quantity, cases.items[i], charge));
    }
    return curve;
}

/* Leaves it empty unless some track has been timed under that charge. */
static void fill_panel(be_panel *panel, const be_subject *subject, const be_size_axis *sizes,
                       be_quantity quantity, be_charge charge) {
    bool is_timed = false;
    for (size_t i = 0; i < subject->track_count; i++) {
        is_timed |= subject->tracks[i].on_axis[charge].count > 0;
    }
    for (size_t i = 0; is_timed && i < subject->track_count; i++) {
        const be_track *track = &subject->tracks[i];
        /* A CPU case has nothing to copy, and its time stands beside the GPU's in every panel. */
        const bool is_free = quantity == BE_QUANTITY_SECONDS && charge != BE_WHOLE_PROCESS &&
                             !be_on_gpu(track->series->first->record);
        const be_charge own = is_free ? BE_KERNEL_ALONE : charge;
        be_curve curve =
            along_sizes(track->look, subject, sizes, track->on_axis[own], quantity, own);
        curve.shift = sizes->single ? be_axis_shift(i, subject->track_count) : 0;
        curve.scattered = sizes->unrelated;
        be_add_curve(panel, curve);
    }
}

static void add_best_ways(panel_set *set, const be_subject *subject, be_charge charge) {
    be_arena *arena = subject->arena;
    for (size_t i = 0; i < subject->sheet_count; i++) {
        const be_series ways = be_best_way(arena, subject->sheets[i].scope);
        const be_curve look = {.label = be_join(arena, "best way", " ", subject->sheets[i].tag),
                               .dash = i,
                               .guide = true};
        const be_fastest_cases cases = be_fastest_on_axis(arena, &ways, charge);
        const be_curve guide =
            along_sizes(look, subject, &set->sizes, cases, BE_QUANTITY_SPEEDUP, charge);
        for (size_t j = 0; j < guide.count; j++) {
            be_axis_include_estimate(&set->panels[charge].y, guide.dots[j].y);
        }
        be_add_curve(&set->panels[charge], guide);
        for (size_t j = 0; guide.count > 0 && j < cases.count; j++) {
            BE_PUSH(set->best_ways, cases.items[j]);
        }
    }
}

static panel_set *fill_panels(const be_subject *subject, be_quantity quantity, const char *title) {
    panel_set *set = be_arena_allocate(subject->arena, 1, sizeof *set);
    set->record = subject->sheets->scope->record;
    set->sizes = be_size_axis_of(subject);
    set->x = set->sizes.axis;
    set->y.title = title;
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        be_panel *panel = &set->panels[charge];
        panel->y.title = title;
        fill_panel(panel, subject, &set->sizes, quantity, charge);
        /* Where a sweep names the variants, the best way might be one that it leaves out. */
        if (quantity == BE_QUANTITY_SPEEDUP && subject->chosen_count == 0 &&
            !subject->sheets->analysis->picks_variants && panel->count > 0) {
            add_best_ways(set, subject, charge);
        }
        be_axis_include(&set->x, panel->x.low);
        be_axis_include(&set->x, panel->x.high);
        be_axis_include(&set->y, panel->y.low);
        be_axis_include(&set->y, panel->y.high);
        set->count += panel->count > 0;
    }
    return set;
}

static void put_next_panel(be_canvas *canvas, panel_set *set, be_panel *panel, const char *heading,
                           const char *detail) {
    const bool beside = canvas->page.wide && set->count > 1;
    const bool crowded = set->count > MOST_IN_LINE;
    if (beside) {
        const size_t across = crowded ? (set->count + 1) / 2 : set->count;
        set->top_pt = set->placed % across == 0 ? canvas->top_pt : set->top_pt;
        be_use_strip(canvas, set->placed % across, across);
        /* The frames must stay level, whether or not there is a second line. */
        canvas->top_pt = set->top_pt;
        be_put_line(canvas, heading);
        canvas->top_pt = set->top_pt + BE_LINE_PT;
        be_put_line(canvas, be_fit_text(canvas->arena, detail,
                                        canvas->right_pt - canvas->left_pt - 2 * BE_EDGE_PT));
        canvas->top_pt = set->top_pt + 2 * BE_LINE_PT;
    } else {
        be_put_line(canvas, be_join(canvas->arena, heading, "; ", detail));
    }
    canvas->top_pt += 4;
    canvas->shows_copies |= be_has_copies((be_charge)(panel - set->panels));
    panel->x = set->x;
    panel->x.title = ++set->placed == set->count || beside ? set->x.title : NULL;
    be_put_panel(canvas, panel, set->count == 1 ? BE_PANEL_PT : beside ? 110 : crowded ? 70 : 92);
    be_use_strip(canvas, 0, 1);
}

/* Returns whether it has shaded a break-even. */
static bool put_speedups(be_canvas *canvas, panel_set *set, be_charge charge,
                         const be_track *leader) {
    be_arena *arena = canvas->arena;
    be_panel *panel = &set->panels[charge];
    const be_crossing crossing =
        leader != NULL ? be_find_crossing(leader->series, charge) : (be_crossing){0};
    /* Side by side, the eye compares heights. */
    panel->y = canvas->page.wide ? set->y : panel->y;
    be_axis_include(&panel->y, 1);
    put_next_panel(canvas, set, panel,
                   leader != NULL || set->count > 1 || be_is_program(set->record)
                       ? be_charge_name(set->record, charge)
                       : "",
                   crossing.smallest != crossing.largest
                       ? be_join(arena, "break-even", ": ", be_say_crossing(arena, &crossing))
                       : "");
    be_script(canvas,
              "set arrow from graph 0, first 1 to graph 1, first 1 nohead back lc rgb ink\n");
    if (crossing.kind == BE_CROSSING_BRACKETED) {
        be_script(canvas,
                  "set object rectangle from first %.9e, graph 0 to first %.9e, graph 1 back "
                  "fc rgb shade fs transparent solid 0.7 noborder\n",
                  be_place_of(&set->sizes, crossing.loses),
                  be_place_of(&set->sizes, crossing.wins));
    }
    return crossing.kind == BE_CROSSING_BRACKETED;
}

typedef struct {
    size_t rivals; /* that have a baseline other than themselves */
    size_t totals, imprecise_totals;
} case_counts;

static case_counts count_cases(const be_subject *subject) {
    case_counts counts = {0};
    for (size_t i = 0; i < subject->track_count; i++) {
        for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
            const be_fastest_cases cases = subject->tracks[i].on_axis[charge];
            for (size_t j = 0; j < cases.count; j++) {
                const be_measured *entry = cases.items[j];
                const bool is_total = be_has_copies(charge) && be_has_value(entry->speedup_total);
                counts.rivals += entry->group->baseline != NULL && entry != entry->group->baseline;
                counts.totals += is_total;
                counts.imprecise_totals += is_total && entry->marks[BE_MARK_IMPRECISE_TOTAL];
            }
        }
    }
    return counts;
}

static void draw_speedup_panels(const be_subject *subject, const char *what) {
    be_arena *arena = subject->arena;
    panel_set *set = fill_panels(subject, BE_QUANTITY_SPEEDUP, "speedup");
    const case_counts counts = count_cases(subject);
    if (set->count == 0 || counts.rivals == 0) {
        free(set->best_ways.items);
        return;
    }
    const be_track *leader = be_leader(subject, subject->sheets);
    be_canvas *canvas = be_begin_figure(subject, what);
    be_put_curve_key(canvas, set->panels, BE_CHARGE_COUNT);
    canvas->shows_break_even = leader != NULL;
    bool shaded = false;
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        shaded |= set->panels[charge].count > 0 && put_speedups(canvas, set, charge, leader);
    }
    if (leader != NULL && set->x.low < set->x.high) {
        be_remark(canvas,
                  be_arena_format(arena, "Break-even%s is for %s.", shaded ? ", shaded," : "",
                                  be_fit_text(arena, leader->look.label, BE_COLUMN_PT)));
    }
    be_remark(canvas, set->panels[BE_ONE_CALL].count > 0 ? be_queue_note : "");
    if (set->best_ways.count > 0) {
        be_remark(canvas, "The best way is the shortest total from that kind of memory, "
                          "staged and overlapped copies included.");
    }
    BE_APPEND(canvas->cases, set->best_ways);
    free(set->best_ways.items);
    if (counts.imprecise_totals > 0) {
        const double precision = subject->sheets[0].analysis->results->precision;
        const char *target = subject->sheet_count == 1
                                 ? be_arena_format(arena, "%g%%", 100 * precision)
                                 : "the precision asked for";
        be_remark(canvas, be_arena_format(arena, "Of the %s, %zu of %zu are not known to %s.",
                                          be_is_program(set->record) ? "wall times"
                                                                     : "times with transfers",
                                          counts.imprecise_totals, counts.totals, target));
    }
    end_figure(subject, canvas);
}

void be_draw_speedup(const be_subject *subject) {
    const char *what = be_join(subject->arena, "Speedup over", " ", be_say_baselines(subject));
    draw_speedup_panels(subject, what);
    be_draw_shape_rows(subject, BE_QUANTITY_SPEEDUP, what, "speedup");
}

void be_draw_time(const be_subject *subject) {
    panel_set *set = fill_panels(subject, BE_QUANTITY_SECONDS, "seconds");
    if (set->count == 0) {
        return;
    }
    be_canvas *canvas = be_begin_figure(subject, be_is_program(set->record) ? "Time of one run"
                                                                            : "Time of one call");
    be_put_curve_key(canvas, set->panels, BE_CHARGE_COUNT);
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        be_panel *panel = &set->panels[charge];
        if (panel->count > 0) {
            panel->y = set->y;
            put_next_panel(canvas, set, panel,
                           set->count > 1 || be_is_program(set->record)
                               ? be_charge_name(set->record, charge)
                               : "",
                           "");
        }
    }
    be_remark(canvas, set->panels[BE_ONE_CALL].count > 0 ? be_queue_note : "");
    end_figure(subject, canvas);
}

void be_draw_throughput(const be_subject *subject) {
    const char *unit = subject->sheets[0].scope->rate_unit;
    const be_size_axis sizes = be_size_axis_of(subject);
    be_panel panel = {.x = sizes.axis, .y = {.title = unit}};
    fill_panel(&panel, subject, &sizes, BE_QUANTITY_RATE, BE_KERNEL_ALONE);
    if (panel.count > 0) {
        end_figure(subject, be_begin_panel(
                                subject,
                                be_join(subject->arena, "Throughput",
                                        be_is_program(subject->sheets->scope->record) ? ", " : " ",
                                        be_say_without_copies(subject)),
                                &panel));
    }
    be_draw_shape_rows(subject, BE_QUANTITY_RATE, "Throughput", unit);
}
