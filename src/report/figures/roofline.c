/* Speed under the measured ceilings: of one workload's variants, and of all workloads. */
#include "report/figures/roofline.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *name;
    be_roof limits;
    bool on_gpu;
} named_roof;

typedef struct {
    be_arena *arena;
    be_panel panel;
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

/* Adds the roof of a case, or raises the one of that name to it. `tag` is its file's, or "". */
static void note_roof(roofline *plot, const be_measured *entry, const char *tag) {
    const be_roof limits = be_roof_of(entry->machine, entry->record);
    const char *name =
        be_join(plot->arena, name_of_roof(plot->arena, entry->record, limits), " ", tag);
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

/* Once the panel has its cases. It makes room on both sides of each ridge; or of the cases, for a
 * roof that has none. */
static void add_roofs(roofline *plot) {
    be_panel *panel = &plot->panel;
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
        be_curve guide = {.label = plot->roofs[i].name, .dash = i, .guide = true};
        for (size_t j = 0; j < BE_COUNT(corners); j++) {
            be_add_dot(plot->arena, &guide, corners[j], be_exactly(height_at(roof, corners[j])));
        }
        be_add_curve(panel, guide);
    }
}

static void add_case(roofline *plot, be_curve *curve, const be_measured *entry, double operations) {
    be_add_dot(plot->arena, curve, operations / entry->record->bytes,
               be_estimate_rate(operations / 1e9, entry->time));
}

static double intensity_of(const be_measured *entry) {
    return entry->record->flops / entry->record->bytes;
}

void be_draw_roofline(const be_subject *subject) {
    roofline plot = {subject->arena,
                     .panel = {.x = {.title = "FLOPs per byte of the least possible traffic"},
                               .y = {.title = "GFLOP/s"}}};
    bool along_sizes = false;
    for (const be_track *track = subject->tracks; track < subject->tracks + subject->track_count;
         track++) {
        if (track->last == NULL || isnan(track->last->roofline)) {
            continue;
        }
        const be_fastest_cases cases = track->on_axis[BE_KERNEL_ALONE];
        be_curve curve = track->look;
        for (size_t i = 0; i < cases.count; i++) {
            const be_measured *entry = cases.items[i];
            /* The largest size stands alone where all would fall on one upright line. */
            const bool is_apart = track->sheet->scope->square_axis &&
                                  intensity_of(entry) < 0.9 * intensity_of(track->last);
            if (!isnan(entry->roofline) && (entry == track->last || is_apart)) {
                add_case(&plot, &curve, entry, entry->record->flops);
            }
        }
        along_sizes |= curve.count > 1;
        be_add_curve(&plot.panel, curve);
        note_roof(&plot, track->last, track->sheet->tag);
    }
    if (plot.panel.count > 0) {
        add_roofs(&plot);
        be_canvas *canvas =
            be_begin_panel(subject, "Roofline, with the measured ceilings", &plot.panel);
        be_remark(canvas, along_sizes ? "Sizes grow from left to right."
                                      : "Each variant is at its largest size.");
        be_end_figure(subject, canvas, "");
    }
}

/* Work without floating point has a place under the memory roof too. */
static bool add_best(roofline *plot, be_curve *curve, const be_measured *entry) {
    if (entry == NULL || isnan(entry->roofline)) {
        return false;
    }
    const double operations =
        entry->record->flops > 0 ? entry->record->flops : entry->record->items;
    if (operations > 0) {
        add_case(plot, curve, entry, operations);
        note_roof(plot, entry, "");
    }
    return operations > 0;
}

be_canvas *be_begin_overview_roofline(const be_subject *subject, const be_overview *overview) {
    be_arena *arena = subject->arena;
    roofline plot = {arena,
                     .panel = {.x = {.title = "operations per byte of the least possible traffic"},
                               .y = {.title = "billion operations per second"}}};
    be_sentences by_items = {0};
    be_sentences missing = {0};
    for (size_t i = 0; i < overview->count; i++) {
        const be_group *group = overview->rows[i].group;
        const char *name = be_say_overview_row(arena, subject->files, &overview->rows[i]);
        be_curve curve = {
            .label = name, .colour = i % BE_PENS, .marker = (i + i / BE_PENS) % BE_PENS};
        const bool has_cpu = add_best(&plot, &curve, group->best_cpu);
        const bool has_gpu = add_best(&plot, &curve, group->best_gpu);
        be_add_curve(&plot.panel, curve);
        if (curve.count > 0 && !(group->record->flops > 0)) {
            BE_PUSH(by_items, name);
        }
        if (!has_cpu || (overview->has_gpu && !has_gpu)) {
            const char *device = has_gpu ? "CPU" : has_cpu ? "GPU" : "";
            BE_PUSH(missing, be_join(arena, name, " on the ", device));
        }
    }
    const char *items =
        be_enclose(arena, "; for ", be_say_list(arena, &by_items), ", it is one item handled");
    const char *left_out = be_enclose(arena, "It lacks a ceiling or a count of operations for ",
                                      be_say_list(arena, &missing), ".");
    if (plot.panel.count == 0) {
        return NULL;
    }
    join_roofs(&plot);
    add_roofs(&plot);
    be_canvas *canvas = be_canvas_open(arena, subject->figures->page, "Roofline of all workloads",
                                       "With the highest ceilings that their sweeps measured");
    be_put_curve_key(canvas, &plot.panel, 1);
    be_put_panel(canvas, &plot.panel, BE_PANEL_PT + 30);
    be_put_remarks(canvas);
    be_remark(canvas, overview->has_gpu
                          ? "A line joins a workload's best CPU code to its best GPU code, without "
                            "transfers, at the overview's size."
                          : "Each mark is a workload's best CPU code, at the overview's size.");
    be_remark(canvas, be_arena_format(arena, "An operation is a FLOP%s.", items));
    be_remark(canvas, left_out);
    be_remark(canvas, "Data that fits a cache can pass the memory's roof.");
    be_remark(canvas, be_say_overview_hardware(arena, subject->files, overview));
    return canvas;
}
