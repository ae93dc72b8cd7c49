/* The figures across workloads: their speedups, and one roofline for all. */
#include "report/views/overview.h"

#include <math.h>
#include <stdlib.h>

#include "report/figures/roofs.h"
#include "report/figures/rows.h"

static const double LEAST_ROW_PT = 19, MOST_ROW_PT = 28;
static const double OFFLOAD_SHARE = 0.3; /* of the width beside the labels */
static const double GAP_PT = 12;

static void end_figure(be_figures *figures, be_canvas *canvas, const char *name, be_sentences notes,
                       be_sentences warnings) {
    be_put_note(canvas, be_join_words(canvas->arena, (be_words){notes.items, notes.count}, " "));
    for (size_t i = 0; i < warnings.count; i++) {
        be_put_note(canvas, be_join(canvas->arena, "Warning", ": ", warnings.items[i]));
    }
    free(notes.items);
    free(warnings.items);
    BE_PUSH(figures->drawn, be_canvas_close(canvas, name));
}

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

static be_curve marks_of(be_arena *arena, const be_overview *overview, be_match which) {
    const be_estimate mean = overview->means[which];
    const size_t pen = overview->has_gpu ? which : which - BE_PLAIN_OVER_SERIAL;
    const size_t covered = overview->covered[which];
    const char *share = covered < overview->count && be_is_known(mean)
                            ? be_arena_format(arena, " (%zu of %zu)", covered, overview->count)
                            : "";
    const char *label = be_join(arena, legend_of(overview, which), ": ",
                                be_enclose(arena, "", be_say_factor(arena, mean), share));
    be_curve curve = be_curve_of(arena, &(be_track){.label = label, .colour = pen, .marker = pen},
                                 overview->count + 1);
    for (size_t i = 0; i < overview->count; i++) {
        be_add_dot(&curve, (double)i + 1, overview->rows[i].matches[which].speedup);
    }
    be_add_dot(&curve, (double)overview->count + 1, has_means(overview) ? mean : be_no_estimate());
    return curve;
}

static be_rows label_rows(be_arena *arena, const be_files *files, const be_overview *overview) {
    const char **labels = be_arena_allocate(arena, overview->count + 1, sizeof *labels);
    const char **details = be_arena_allocate(arena, overview->count + 1, sizeof *details);
    for (size_t i = 0; i < overview->count; i++) {
        const be_overview_row *row = &overview->rows[i];
        labels[i] = row->scope->record->workload;
        details[i] = be_join(arena, be_say_figure_size(arena, row->group), ", ",
                             be_say_overview_input(arena, files, row));
    }
    labels[overview->count] = "all";
    details[overview->count] = "geom. mean";
    const size_t count = overview->count + has_means(overview);
    return (be_rows){labels, details, count,
                     fmax(LEAST_ROW_PT, fmin(MOST_ROW_PT, BE_PANEL_PT / (double)count))};
}

static void put_panel(be_canvas *canvas, be_panel *panel, const be_rows *rows, double left_pt,
                      double right_pt) {
    be_axis_include(&panel->y, 1);
    be_put_rows(canvas, panel, rows, left_pt, right_pt);
    be_script(canvas,
              "set arrow from first 1, graph 0 to first 1, graph 1 nohead back lc rgb ink\n");
}

static void draw_speedups(be_figures *figures, const be_files *files, const be_overview *overview) {
    be_arena *arena = &figures->arena;
    be_panel *panels = be_arena_allocate(arena, 2, sizeof *panels);
    panels[0].y.title = "speedup";
    panels[1].y.title = overview->has_gpu ? "offload/CUDA" : "best/plain";
    for (be_match which = 0; which < BE_MATCH_COUNT; which++) {
        const bool aside = be_is_offload_match(which) || which == BE_BEST_OVER_PLAIN;
        be_add_curve(&panels[aside], marks_of(arena, overview, which));
    }
    if (panels[0].count + panels[1].count == 0) {
        BE_PUSH(figures->omissions, "The overview is left out: its speedups are too uncertain.");
        return;
    }
    be_canvas canvas;
    be_canvas_open(
        &canvas, arena, figures->page,
        overview->has_gpu ? "How much faster is the GPU?" : "How much faster is better CPU code?",
        has_means(overview) ? "Speedups by workload; the key gives their geometric means" : "");
    be_put_marker_key(&canvas, panels, 2);
    const be_rows rows = label_rows(arena, files, overview);
    const double left_pt = be_put_row_labels(&canvas, &rows);
    const double right_pt = be_frame_end_pt(&canvas);
    const double top_pt = canvas.top_pt;
    const bool both = panels[0].count > 0 && panels[1].count > 0;
    const double split_pt = right_pt - OFFLOAD_SHARE * (right_pt - left_pt);
    put_panel(&canvas, &panels[panels[0].count == 0], &rows, left_pt,
              both ? split_pt - GAP_PT : right_pt);
    if (both) {
        canvas.top_pt = top_pt;
        put_panel(&canvas, &panels[1], &rows, split_pt, right_pt);
    }
    be_put_note(&canvas, "Bars are 95% intervals.");
    end_figure(figures, &canvas, "overview", be_overview_notes(arena, files, overview),
               be_overview_warnings(arena, files, overview));
}

/* Work without floating point has a place under the memory roof too. */
static double operations_of(const be_record *record) {
    return record->flops > 0 ? record->flops : record->items;
}

static bool add_point(be_curve *curve, be_roof_set *roofs, be_arena *arena,
                      const be_measured *entry) {
    if (entry == NULL || isnan(entry->roofline) || !(operations_of(entry->record) > 0)) {
        return false;
    }
    const double operations = operations_of(entry->record);
    be_add_dot(curve, operations / entry->record->bytes,
               be_estimate_rate(operations / 1e9, entry->time));
    be_note_roof(roofs, arena, entry, "");
    return true;
}

static void draw_roofline(be_figures *figures, const be_files *files, const be_overview *overview) {
    be_arena *arena = &figures->arena;
    be_panel panel = {.x = {.title = "operations per byte of the least possible traffic"},
                      .y = {.title = "billion operations per second"}};
    be_roof_set roofs = {0};
    be_sentences by_items = {0};
    be_sentences missing = {0};
    for (size_t i = 0; i < overview->count; i++) {
        const be_group *group = overview->rows[i].group;
        const char *name = be_say_overview_row(arena, files, &overview->rows[i]);
        be_curve curve = be_curve_of(arena,
                                     &(be_track){.label = name,
                                                 .colour = i % BE_PENS,
                                                 .marker = (i + i / BE_PENS) % BE_PENS},
                                     2);
        const bool has_cpu = add_point(&curve, &roofs, arena, group->best_cpu);
        const bool has_gpu = add_point(&curve, &roofs, arena, group->best_gpu);
        be_add_curve(&panel, curve);
        if (curve.count > 0 && !(group->record->flops > 0)) {
            BE_PUSH(by_items, name);
        }
        if (!has_cpu || (overview->has_gpu && !has_gpu)) {
            BE_PUSH(missing, be_join(arena, name, " on the ",
                                     has_gpu   ? "CPU"
                                     : has_cpu ? "GPU"
                                               : ""));
        }
    }
    be_sentences notes = {0};
    BE_PUSH(notes, overview->has_gpu
                       ? "A line joins a workload's best CPU code to its best GPU code, without "
                         "transfers, at the overview's size."
                       : "Each mark is a workload's best CPU code, at the overview's size.");
    BE_PUSH(notes, be_join(arena, "An operation is a FLOP", "",
                           be_join(arena,
                                   be_enclose(arena, "; for ", be_say_list(arena, &by_items),
                                              ", it is one item handled"),
                                   "", ".")));
    const char *left_out = be_enclose(arena, "It lacks a ceiling or a count of operations for ",
                                      be_say_list(arena, &missing), ". ");
    BE_PUSH(notes, be_arena_format(arena, "%sData that fits a cache can pass the memory's roof. %s",
                                   left_out, be_say_overview_hardware(arena, files, overview)));
    if (panel.count == 0) {
        free(notes.items);
        return;
    }
    be_join_roofs(&roofs);
    be_add_roofs(&panel, arena, &roofs);
    be_canvas canvas;
    be_canvas_open(&canvas, arena, figures->page, "Roofline of all workloads",
                   "With the highest ceilings that their sweeps measured");
    be_put_curve_key(&canvas, &panel, 1);
    be_put_note(&canvas, be_put_panel(&canvas, &panel, BE_PANEL_PT + 30));
    end_figure(figures, &canvas, "overview-roofline", notes,
               be_overview_warnings(arena, files, overview));
}

void be_draw_overview(const be_subject *subject) {
    const be_files *files = subject->files;
    const be_overview overview =
        be_overview_of(subject->arena, files->analyses, files->count, files->plain);
    if (overview.count > 0) {
        draw_speedups(subject->figures, files, &overview);
        draw_roofline(subject->figures, files, &overview);
    }
}
