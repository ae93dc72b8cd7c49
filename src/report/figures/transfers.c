/* Where the time of a call with transfers goes: a bar of shares for each size. */
#include <math.h>

#include "report/figures/subject.h"
#include "report/marks.h"

enum { PARTS = 4, MOST_ROWS = 12 };

static const double ROW_PT = 10.5;
static const double LABEL_PT = 70;
static const double TOTAL_PT = 36;

static const be_key_entry parts[PARTS] = {{.label = "copy in", .fill = "bar[1]"},
                                          {.label = "kernel", .fill = "bar[2]"},
                                          {.label = "launch and wait", .fill = "bar[3]"},
                                          {.label = "copy out", .fill = "bar[4]"}};

typedef struct {
    const be_measured *entries[MOST_ROWS];
    size_t count;
} bars;

static bool is_split(const be_point *point, be_charge charge) {
    const be_measured *best = point->best[charge];
    return point->group->on_axis && best != NULL && best->copy_in_s + best->copy_out_s > 0;
}

static bars choose_bars(const be_series *series, be_charge charge) {
    size_t total = 0;
    for (size_t i = 0; i < series->count; i++) {
        total += is_split(&series->points[i], charge);
    }
    bars chosen = {0};
    for (size_t i = 0, seen = 0; i < series->count; i++) {
        if (is_split(&series->points[i], charge) && be_is_sampled(seen++, total, MOST_ROWS)) {
            chosen.entries[chosen.count++] = series->points[i].best[charge];
        }
    }
    return chosen;
}

/* Medians do not add up exactly, so the shares are of their sum. */
static void write_shares(FILE *data, const be_measured *entry, size_t row) {
    const double measured_s = entry->copy_in_s + entry->time.value + entry->copy_out_s;
    const double rest_s = fmax(0, entry->total.value - measured_s);
    const double seconds[PARTS] = {entry->copy_in_s, entry->time.value, rest_s, entry->copy_out_s};
    double end_s = 0;
    fprintf(data, "%zu 0", row);
    for (size_t i = 0; i < PARTS; i++) {
        end_s += seconds[i];
        fprintf(data, " %.3f", 100 * end_s / (measured_s + rest_s));
    }
    fprintf(data, " %.6g\n", entry->total.value);
}

static void put_bars(be_canvas *canvas, const bars *chosen, be_charge charge, double left_pt,
                     bool last) {
    be_arena *arena = canvas->arena;
    const double right_pt = canvas->right_pt - BE_EDGE_PT - TOTAL_PT;
    be_put_text(canvas, "total", canvas->right_pt - BE_EDGE_PT, canvas->top_pt + 4.5, "right");
    be_put_line(canvas, be_charge_names[charge]);
    canvas->top_pt += 2;
    const double top_pt = canvas->top_pt;
    be_open_frame(canvas, left_pt, right_pt, ROW_PT * (double)chosen->count);
    const size_t block = be_open_block(canvas, be_charge_names[charge],
                                       "row from the top, 0, the percentages at which copy in, "
                                       "kernel, launch and copy out end, total seconds");
    for (size_t i = 0; i < chosen->count; i++) {
        const be_measured *entry = chosen->entries[i];
        const double y_pt = top_pt + ((double)i + 0.5) * ROW_PT;
        write_shares(canvas->data.stream, entry, i);
        be_put_text(canvas, be_fit_text(arena, be_say_figure_size(arena, entry->group), LABEL_PT),
                    left_pt - 3, y_pt, "right");
        const char *total = be_join(arena, be_say_seconds(arena, entry->total.value), "",
                                    be_total_flag(entry, charge));
        be_put_text(canvas, total, canvas->right_pt - BE_EDGE_PT, y_pt, "right");
    }
    for (size_t i = 0; i < PARTS; i++) {
        be_plot_block(canvas, block,
                      "using %zu:1:%zu:%zu:($1 - 0.38):($1 + 0.38) with boxxyerror fs solid border "
                      "rgb faint_ink lw 0.6 fc rgb %s",
                      i + 2, i + 2, i + 3, parts[i].fill);
    }
    be_put_row_axis(canvas, chosen->count);
    const be_plot_axis shares = {.title = last ? "share of the total time (%)" : NULL,
                                 .scale = BE_SCALE_LINEAR,
                                 .high = 100};
    be_put_x_axis(canvas, &shares, left_pt, right_pt);
}

static void draw_track(const be_subject *subject, const be_track *track) {
    be_arena *arena = subject->arena;
    bars modes[BE_CHARGE_COUNT] = {0};
    be_charge last = BE_KERNEL_ALONE;
    double label_pt = 0;
    bool flagged = false;
    for (be_charge i = BE_WITH_PINNED; i < BE_CHARGE_COUNT; i++) {
        modes[i] = choose_bars(track->series, i);
        last = modes[i].count > 0 ? i : last;
        for (size_t j = 0; j < modes[i].count; j++) {
            flagged |= modes[i].entries[j]->marks[BE_MARK_IMPRECISE_TOTAL];
            label_pt =
                fmax(label_pt, be_text_pt(be_say_figure_size(arena, modes[i].entries[j]->group)));
        }
    }
    be_canvas canvas;
    be_begin_figure(subject, &canvas,
                    be_arena_format(arena, "Where the time of %s goes, by size", track->label));
    be_put_key(&canvas, parts, PARTS);
    for (be_charge i = BE_WITH_PINNED; i < BE_CHARGE_COUNT; i++) {
        if (modes[i].count > 0) {
            put_bars(&canvas, &modes[i], i, BE_EDGE_PT + 3 + fmin(label_pt, LABEL_PT), i == last);
        }
    }
    const char *variant = subject->chosen ? track->series->first->record->variant : "";
    be_end_figure(
        subject, &canvas, "transfers", be_join(arena, variant, " ", track->sheet->tag),
        be_join(arena, "Medians. The kernel is timed by itself; launch and wait is what remains.",
                " ", flagged ? be_total_flag_note : ""));
}

static bool has_bars(const be_track *track) {
    for (be_charge i = BE_WITH_PINNED; i < BE_CHARGE_COUNT; i++) {
        if (choose_bars(track->series, i).count > 0) {
            return true;
        }
    }
    return false;
}

/* The subject without the tracks whose copies were not timed. */
static be_subject with_bars_only(const be_subject *subject) {
    be_track *tracks = be_arena_allocate(subject->arena, subject->track_count, sizeof *tracks);
    be_subject fewer = *subject;
    fewer.tracks = tracks;
    fewer.track_count = 0;
    for (size_t i = 0; i < subject->track_count; i++) {
        if (has_bars(&subject->tracks[i])) {
            tracks[fewer.track_count++] = subject->tracks[i];
        }
    }
    return fewer;
}

void be_draw_transfers(const be_subject *subject) {
    const be_subject timed = with_bars_only(subject);
    for (size_t i = 0; subject->chosen && i < timed.track_count; i++) {
        draw_track(subject, &timed.tracks[i]);
    }
    for (size_t i = 0; !subject->chosen && i < subject->sheet_count; i++) {
        const be_track *leader = be_leader(&timed, &subject->sheets[i]);
        if (leader != NULL) {
            draw_track(subject, leader);
        }
    }
}
