/* The optimisation ladder: a bar for each variant at one size, slowest first. */
#include <math.h>
#include <string.h>

#include "analysis/order.h"
#include "report/figures/subject.h"

static const double ROW_PT = 21;
static const double LEFT_PT = 12;

static const be_key_entry fills[] = {{.label = "CPU", .fill = "bar[4]"},
                                     {.label = "GPU", .fill = "bar[1]"},
                                     {.label = "lower precision", .fill = "bar[3]"}};

static size_t fill_of(const be_measured *entry) {
    return entry->reduced ? 2 : be_on_gpu(entry->record);
}

typedef struct {
    const be_track *track;
    const be_measured *entry;
    be_estimate rate;
} rung;

static int by_rate(const void *left, const void *right) {
    const rung *a = left;
    const rung *b = right;
    return BE_FIRST_OF(BE_ORDER(a->rate.value, b->rate.value), BE_ORDER(a->track, b->track));
}

static void put_rung(const be_subject *subject, be_canvas *canvas, const rung *step, size_t row,
                     const be_group *size, const be_plot_axis *axis) {
    be_arena *arena = subject->arena;
    const be_measured *entry = step->entry;
    const char *numbers = be_say_rate(arena, subject->sheets[0].scope, entry);
    if (strcmp(entry->record->size, size->record->size) == 0) {
        numbers = be_join(arena, numbers, ", ", be_say_factor(arena, entry->speedup));
    } else {
        numbers = be_join(arena, numbers, " at ", be_say_figure_size(arena, entry->group));
    }
    const double y_pt = be_row_middle_pt(canvas, row) - 3;
    const double room_pt = be_frame_end_pt(canvas) - LEFT_PT - be_text_pt(numbers) - 12;
    be_put_text(canvas, be_fit_text(arena, step->track->look.label, room_pt), LEFT_PT + 3, y_pt,
                "");
    be_put_text(canvas, numbers, be_frame_end_pt(canvas), y_pt, "right");

    be_open_block(canvas, step->track->look.label, "row from the top, rate, its 95% interval");
    be_put_estimate(canvas, (double)row, step->rate);
    be_plot_block(canvas,
                  "using 2:1:(%.6e):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb "
                  "faint_ink fc rgb %s",
                  axis->low, fills[fill_of(entry)].fill);
    be_plot_block(canvas, "using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink");
}

void be_draw_ladder(const be_subject *subject) {
    be_arena *arena = subject->arena;
    const be_case_scope *scope = subject->sheets[0].scope;
    const be_group *size = be_common_size(subject);
    rung *rungs = be_arena_allocate(arena, subject->track_count, sizeof *rungs);
    be_plot_axis axis = {.title = be_join(arena, scope->rate_unit, ", ", "logarithmic")};
    size_t count = 0;
    be_key_entry key[BE_COUNT(fills)] = {0};
    bool compared = false;
    for (size_t i = 0; size != NULL && i < subject->track_count; i++) {
        const be_measured *entry = be_entry_up_to(&subject->tracks[i], size);
        if (entry != NULL && be_has_value(be_rate_of(scope, entry))) {
            rungs[count] = (rung){&subject->tracks[i], entry, be_rate_of(scope, entry)};
            be_axis_include_estimate(&axis, rungs[count++].rate);
            key[fill_of(entry)] = fills[fill_of(entry)];
            compared |= be_is_known(entry->speedup);
        }
    }
    if (count < 2) {
        return;
    }
    be_sort(rungs, count, sizeof *rungs, by_rate);
    axis.low = pow(10, floor(log10(axis.low / 1.5)));
    axis.high *= 1.1;

    be_canvas *canvas = be_begin_figure(
        subject, be_arena_format(arena, "Throughput at %s, without transfers", size->record->size));
    size_t listed = 0;
    for (size_t i = 0; i < BE_COUNT(key); i++) {
        key[listed] = key[i];
        listed += key[i].label != NULL;
    }
    be_put_key(canvas, key, listed);
    be_open_rows(canvas, LEFT_PT, be_frame_end_pt(canvas), count, ROW_PT);
    for (size_t i = 0; i < count; i++) {
        put_rung(subject, canvas, &rungs[i], i, size, &axis);
    }
    be_put_x_axis(canvas, axis);
    be_script(canvas, "unset grid\n");
    be_remark(canvas, "Whiskers are 95% intervals.");
    be_remark(canvas,
              compared ? be_arena_format(arena, "Factors are over %s.", be_say_baselines(subject))
                       : "");
    be_end_figure(subject, canvas, "");
}
