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

/* Some of the cases whose copies were timed. */
static be_fastest_cases choose_bars(be_arena *arena, const be_track *track, be_charge charge) {
    const be_fastest_cases all = track->on_axis[charge];
    be_fastest_cases bars = {be_arena_allocate(arena, all.count, sizeof(be_measured *)), 0};
    size_t timed = 0;
    for (size_t i = 0; i < all.count; i++) {
        bars.items[timed] = all.items[i];
        timed += all.items[i]->copy_in_s + all.items[i]->copy_out_s > 0;
    }
    for (size_t i = 0; i < timed; i++) {
        bars.items[bars.count] = bars.items[i];
        bars.count += be_is_sampled(i, timed, MOST_ROWS);
    }
    return bars;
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

static void put_bars(be_canvas *canvas, be_fastest_cases bars, be_charge charge, double left_pt,
                     bool last) {
    be_arena *arena = canvas->arena;
    const double end_pt = canvas->right_pt - BE_EDGE_PT;
    be_put_text(canvas, "total", end_pt, canvas->top_pt + 4.5, "right");
    be_put_line(canvas, be_charge_name(bars.items[0]->record, charge));
    canvas->top_pt += 2;
    be_open_rows(canvas, left_pt, end_pt - TOTAL_PT, bars.count, ROW_PT);
    be_open_block(canvas, be_charge_name(bars.items[0]->record, charge),
                  "row from the top, 0, the percentages at which copy in, "
                  "kernel, launch and copy out end, total seconds");
    for (size_t i = 0; i < bars.count; i++) {
        const be_measured *entry = bars.items[i];
        write_shares(canvas->data.stream, entry, i);
        be_show_case(canvas, entry);
        be_put_row_label(canvas, i, be_say_figure_size(arena, entry->group), LABEL_PT);
        const char *total = be_join(arena, be_say_seconds(arena, entry->total.value), "",
                                    be_total_flag(entry, charge));
        be_put_text(canvas, total, end_pt, be_row_middle_pt(canvas, i), "right");
        be_remark(canvas, entry->marks[BE_MARK_IMPRECISE_TOTAL] ? be_total_flag_note : "");
    }
    for (size_t i = 0; i < PARTS; i++) {
        be_plot_segments(canvas, i, parts[i].fill);
    }
    const char *title = last ? "share of the total time (%)" : NULL;
    be_put_x_axis(canvas, (be_plot_axis){title, BE_SCALE_LINEAR, .high = 100});
}

static void draw_track(const be_subject *subject, const be_track *track) {
    be_arena *arena = subject->arena;
    be_fastest_cases bars[BE_CHARGE_COUNT] = {0};
    be_charge last = BE_KERNEL_ALONE;
    double label_pt = 0;
    for (be_charge i = BE_WITH_PINNED; i < BE_CHARGE_COUNT; i++) {
        bars[i] = choose_bars(arena, track, i);
        for (size_t j = 0; j < bars[i].count; j++) {
            last = i;
            label_pt =
                fmax(label_pt, be_text_pt(be_say_figure_size(arena, bars[i].items[j]->group)));
        }
    }
    be_canvas *canvas = be_begin_figure(
        subject, be_arena_format(arena, "Where the time of %s goes, by size", track->look.label));
    canvas->shows_copies = true;
    be_put_key(canvas, parts, PARTS);
    be_remark(canvas, "Medians. The kernel is timed by itself; launch and wait is what remains.");
    for (be_charge i = BE_WITH_PINNED; i <= last; i++) {
        if (bars[i].count > 0) {
            put_bars(canvas, bars[i], i, BE_EDGE_PT + 3 + fmin(label_pt, LABEL_PT), i == last);
        }
    }
    const char *variant = subject->chosen_count > 0 ? track->series->first->record->variant : "";
    be_end_figure(subject, canvas, be_join(arena, variant, " ", track->sheet->tag));
}

static void draw_file(const be_subject *subject) {
    be_track *tracks = be_arena_allocate(subject->arena, subject->track_count, sizeof *tracks);
    be_subject timed = *subject; /* with only the tracks that have bars */
    timed.tracks = tracks;
    timed.track_count = 0;
    for (size_t i = 0; i < subject->track_count; i++) {
        size_t bars = 0;
        for (be_charge charge = BE_WITH_PINNED; charge < BE_CHARGE_COUNT; charge++) {
            bars += choose_bars(subject->arena, &subject->tracks[i], charge).count;
        }
        tracks[timed.track_count] = subject->tracks[i];
        timed.track_count += bars > 0;
    }
    for (size_t i = 0; subject->chosen_count > 0 && i < timed.track_count; i++) {
        draw_track(subject, &tracks[i]);
    }
    const be_track *leader = be_leader(&timed, subject->sheets);
    if (subject->chosen_count == 0 && leader != NULL) {
        draw_track(subject, leader);
    }
}

void be_draw_transfers(const be_subject *subject) {
    be_draw_each_file(subject, draw_file);
}
