/* Speed under the measured ceilings: of one workload's variants, and of all workloads. */
#include "report/figures/roofline.h"

#include <math.h>
#include <string.h>

#include "report/figures/callouts.h"

enum { BLACK = 4 }; /* among the colours; the others would suggest a variant */

typedef struct {
    const char *name;
    be_roof limits;
    bool on_gpu;
} named_roof;

typedef struct {
    be_arena *arena;
    be_panel panel;
    const be_measured *marked[BE_MOST_CURVES]; /* by curve, for those before the roofs */
    named_roof roofs[BE_PENS];
    size_t roof_count;
} roofline;

static const char *name_of_roof(be_arena *arena, const be_record *record, be_roof roof) {
    static const char *const units[][2] = {{"tensor_tf32", "TF32 roof"},
                                           {"tensor_fp16", "FP16 roof"},
                                           {"tensor_split", "FP16/3 roof"}};
    const char *name = be_arena_format(arena, "%s %s roof", be_on_gpu(record) ? "GPU" : "CPU",
                                       strcmp(record->precision, "fp64") == 0 ? "FP64" : "FP32");
    for (size_t i = 0; be_on_gpu(record) && i < BE_COUNT(units); i++) {
        name = strcmp(record->unit, units[i][0]) == 0 ? units[i][1] : name;
    }
    if (isnan(roof.flops_per_s)) {
        name = be_on_gpu(record) ? "GPU memory roof" : "CPU memory roof";
    }
    return name;
}

/* Adds the roof of a case, or raises the one of that name to it. */
static void note_roof(roofline *plot, const be_measured *entry) {
    const be_roof limits = be_roof_of(entry->machine, entry->record);
    const char *name = name_of_roof(plot->arena, entry->record, limits);
    for (named_roof *roof = plot->roofs; roof < plot->roofs + plot->roof_count; roof++) {
        if (strcmp(roof->name, name) == 0) {
            roof->limits = (be_roof){fmax(roof->limits.bytes_per_s, limits.bytes_per_s),
                                     fmax(roof->limits.flops_per_s, limits.flops_per_s)};
            return;
        }
    }
    if (plot->roof_count < BE_PENS) {
        plot->roofs[plot->roof_count++] = (named_roof){name, limits, be_on_gpu(entry->record)};
    }
}

/* Gives all roofs of a device its highest bandwidth, and drops one that would then only repeat the
 * slope of another. For files that have each measured the ceilings of one machine. */
static void join_roofs(roofline *plot) {
    double bytes_per_s[2] = {0}; /* by on_gpu */
    size_t counts[2] = {0};
    const named_roof *end = plot->roofs + plot->roof_count;
    for (const named_roof *roof = plot->roofs; roof < end; roof++) {
        bytes_per_s[roof->on_gpu] = fmax(bytes_per_s[roof->on_gpu], roof->limits.bytes_per_s);
        counts[roof->on_gpu]++;
    }
    plot->roof_count = 0;
    for (named_roof *roof = plot->roofs; roof < end; roof++) {
        roof->limits.bytes_per_s = bytes_per_s[roof->on_gpu];
        if (!isnan(roof->limits.flops_per_s) || counts[roof->on_gpu] == 1) {
            plot->roofs[plot->roof_count++] = *roof;
        }
    }
}

/* In billions per second. */
static double height_at(be_roof roof, double intensity) {
    return fmin(intensity * roof.bytes_per_s, roof.flops_per_s) / 1e9;
}

/* Of the roof that is drawn, which other files' ceilings may have raised. */
static double share_of_roof(const roofline *plot, const be_measured *entry) {
    const be_record *record = entry->record;
    be_roof own = be_roof_of(entry->machine, record);
    const char *name = name_of_roof(plot->arena, record, own);
    for (const named_roof *roof = plot->roofs; roof < plot->roofs + plot->roof_count; roof++) {
        if (roof->on_gpu == be_on_gpu(record)) {
            own.bytes_per_s = fmax(own.bytes_per_s, roof->limits.bytes_per_s);
        }
        if (strcmp(roof->name, name) == 0) {
            own.flops_per_s = roof->limits.flops_per_s;
        }
    }
    return fmax(record->bytes / own.bytes_per_s, record->flops / own.flops_per_s) /
           entry->time.value;
}

/* Once the panel has its cases, whose labels get their shares. It makes room on both sides of each
 * ridge; or of the cases, for a roof that has none. */
static void add_roofs(roofline *plot) {
    be_panel *panel = &plot->panel;
    for (size_t i = 0; i < panel->count; i++) {
        const char *share = be_say_percent(plot->arena, share_of_roof(plot, plot->marked[i]));
        panel->curves[i].label = be_join(plot->arena, panel->curves[i].label, ", ", share);
    }
    const be_plot_axis cases = panel->x;
    for (size_t i = 0; i < plot->roof_count; i++) {
        const be_roof roof = plot->roofs[i].limits;
        const double ridge = roof.flops_per_s / roof.bytes_per_s;
        const double right = 2 * (isnan(ridge) ? cases.high : ridge);
        be_axis_include(&panel->x, (isnan(ridge) ? cases.low : ridge) / 2);
        be_axis_include(&panel->x, right);
        be_axis_include(&panel->y, height_at(roof, right));
    }
    const be_plot_axis x = be_axis_padded(panel->x);
    for (size_t i = 0; i < plot->roof_count; i++) {
        const be_roof roof = plot->roofs[i].limits;
        const double corners[] = {x.low, roof.flops_per_s / roof.bytes_per_s, x.high};
        be_curve guide = {.label = plot->roofs[i].name, .guide = true};
        for (size_t j = 0; j < BE_COUNT(corners); j++) {
            be_add_dot(plot->arena, &guide, corners[j], be_exactly(height_at(roof, corners[j])));
        }
        be_add_curve(panel, guide);
    }
}

static void add_mark(roofline *plot, be_curve mark, const be_measured *entry, double operations) {
    if (plot->panel.count == BE_MOST_CURVES) {
        return;
    }
    note_roof(plot, entry);
    plot->marked[plot->panel.count] = entry;
    be_add_dot(plot->arena, &mark, operations / entry->record->bytes,
               be_estimate_rate(operations / 1e9, entry->time));
    be_add_curve(&plot->panel, mark);
}

static const char SHARES[] =
    "Each percentage is of that code's own roof, which data that fits a cache can pass.";

static bool is_bounded(const be_measured *entry) {
    return entry != NULL && !isnan(entry->roofline);
}

/* "8192; but 1024 for serial". */
static const char *say_sizes(be_arena *arena, const be_subject *subject) {
    const be_case_scope *scope = subject->sheets->scope;
    const char *largest = "";
    const char *others = "";
    for (size_t left = scope->group_count; left > 0; left--) {
        const be_group *group = &scope->groups[left - 1];
        be_sentences names = {0};
        for (size_t i = 0; i < subject->track_count; i++) {
            const be_track *track = &subject->tracks[i];
            be_add_once(&names,
                        is_bounded(track->last) && track->last->group == group ? track->name : "");
        }
        const char *list = be_enclose(arena, " for ", be_say_list(arena, &names), "");
        const char *size = list[0] != '\0' ? be_say_figure_size(arena, group) : "";
        others =
            largest[0] != '\0' ? be_join(arena, others, "; ", be_join(arena, size, "", list)) : "";
        largest = largest[0] != '\0' ? largest : size;
    }
    return be_join(arena, largest, "; but ", others);
}

static void draw_file(const be_subject *subject) {
    roofline plot = {subject->arena,
                     .panel = {.x = {.title = "FLOPs per byte of the least possible traffic"},
                               .y = {.title = "GFLOP/s"}}};
    const be_track *end = subject->tracks + subject->track_count;
    for (const be_track *track = subject->tracks; track < end; track++) {
        if (is_bounded(track->last)) {
            add_mark(&plot, track->look, track->last, track->last->record->flops);
        }
    }
    if (plot.panel.count == 0) {
        return;
    }
    be_canvas *canvas = be_begin_figure(subject, "Roofline, with the measured ceilings");
    for (size_t i = 0; i < plot.panel.count; i++) {
        be_show_case(canvas, plot.marked[i]);
    }
    add_roofs(&plot);
    be_put_panel_with_callouts(canvas, &plot.panel, BE_PANEL_PT + 20);
    be_remark(canvas, SHARES);
    be_remark(canvas, be_enclose(subject->arena, "Each variant is at its largest size, ",
                                 say_sizes(subject->arena, subject), "."));
    be_end_figure(subject, canvas, subject->sheets->tag);
}

void be_draw_roofline(const be_subject *subject) {
    be_draw_each_file(subject, draw_file);
}

/* Work without floating point has a place under the memory roof too. */
static double operations_of(const be_measured *entry) {
    return !is_bounded(entry)         ? 0
           : entry->record->flops > 0 ? entry->record->flops
                                      : entry->record->items;
}

/* A panel for each device, over the same intensities: below each other in one column, or side by
 * side. */
static void put_devices(be_canvas *canvas, roofline *plots) {
    const bool beside = canvas->page.wide && plots[0].panel.count > 0 && plots[1].panel.count > 0;
    const double top_pt = canvas->top_pt;
    for (size_t i = 0; i < 2; i++) {
        be_axis_include(&plots[i].panel.x, plots[!i].panel.x.low);
        be_axis_include(&plots[i].panel.x, plots[!i].panel.x.high);
    }
    for (size_t i = 0; i < 2; i++) {
        if (plots[i].panel.count > 0) {
            join_roofs(&plots[i]);
            add_roofs(&plots[i]);
            be_use_strip(canvas, beside ? i : 0, beside ? 2 : 1);
            canvas->top_pt = beside ? top_pt : canvas->top_pt;
            be_put_line(canvas, i == 0 ? "The overview's GPU code, without transfers"
                                       : "The best CPU code");
            be_put_panel_with_callouts(canvas, &plots[i].panel, BE_PANEL_PT - 10);
        }
    }
    be_use_strip(canvas, 0, 1);
}

be_canvas *be_begin_overview_roofline(const be_subject *subject, const be_overview *overview) {
    be_arena *arena = subject->arena;
    const roofline empty = {
        arena, .panel = {.x = {.title = "operations per byte of the least possible traffic"},
                         .y = {.title = "billion operations per second"}}};
    roofline plots[2] = {empty, empty};
    be_sentences by_items = {0};
    be_sentences missing = {0};
    for (size_t i = 0; i < overview->count; i++) {
        const be_group *group = overview->rows[i].group;
        const char *name = be_say_overview_row(arena, subject->files, overview, &overview->rows[i]);
        const be_measured *const best[2] = {overview->rows[i].gpu, group->best_cpu};
        for (size_t j = 0; j < 2; j++) {
            if (best[j] != NULL && operations_of(best[j]) > 0) {
                add_mark(&plots[j], (be_curve){name, BLACK, i % BE_PENS, .scattered = true},
                         best[j], operations_of(best[j]));
                be_add_once(&by_items, group->record->flops > 0 ? "" : group->record->workload);
            } else if (best[j] != NULL) {
                be_add_once(&missing, group->record->workload);
            }
        }
    }
    const char *items =
        be_enclose(arena, "; for ", be_say_list(arena, &by_items), ", it is one item handled");
    const char *left_out = be_enclose(arena, "It lacks a ceiling or a count of operations for ",
                                      be_say_list(arena, &missing), ".");
    if (plots[0].panel.count + plots[1].panel.count == 0) {
        return NULL;
    }
    if (overview->spans_machines) {
        be_add_sentence(&subject->figures->omissions,
                        "The overview's roofline is left out: its machines share no roof.");
        return NULL;
    }
    be_canvas *canvas =
        be_canvas_open(arena, subject->figures->page, "Roofline of all workloads",
                       "At the overview's sizes, with the highest ceilings measured");
    put_devices(canvas, plots);
    be_remark(canvas, SHARES);
    be_remark(canvas, be_arena_format(arena, "An operation is a FLOP%s.", items));
    be_remark(canvas, left_out);
    be_remark(canvas, be_say_overview_hardware(arena, subject->files, overview));
    return canvas;
}
