/* The optimisation ladder: a bar for each variant at one size, slowest first. */
#include <math.h>
#include <string.h>

#include "analysis/order.h"
#include "report/figures/subject.h"

static const double ROW_PT = 21;
static const double LEFT_PT = 12;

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
                     size_t rows, const be_group *size, const be_plot_axis *axis) {
    be_arena *arena = subject->arena;
    const be_measured *entry = step->entry;
    const char *numbers = be_say_rate(arena, subject->sheets[0].scope, entry);
    if (strcmp(entry->record->size, size->record->size) == 0) {
        numbers = be_join(arena, numbers, ", ", be_say_factor(arena, entry->speedup));
    } else {
        numbers = be_join(arena, numbers, " at ", be_say_figure_size(arena, entry->group));
    }
    const double top_pt = canvas->top_pt - (double)(rows - row) * ROW_PT;
    const double room_pt = be_frame_end_pt(canvas) - LEFT_PT - be_text_pt(numbers) - 12;
    be_put_text(canvas, be_fit_text(arena, step->track->label, room_pt), LEFT_PT + 3, top_pt + 7.5,
                "");
    be_put_text(canvas, numbers, be_frame_end_pt(canvas), top_pt + 7.5, "right");

    const size_t block =
        be_open_block(canvas, step->track->label, "row from the top, rate, its 95% interval");
    fprintf(canvas->data.stream, "%zu %.6g %.6g %.6g\n", row, step->rate.value,
            fmin(step->rate.low, step->rate.value), fmax(step->rate.high, step->rate.value));
    be_plot_block(canvas, block,
                  "using 2:1:(%.6e):2:($1 + 0.1):($1 + 0.4) with boxxyerror fs solid border rgb "
                  "faint_ink fc rgb bar[%d]",
                  axis->low,
                  entry->reduced             ? 3
                  : be_on_gpu(entry->record) ? 1
                                             : 4);
    be_plot_block(canvas, block,
                  "using 3:($1 + 0.25):($4 - $3):(0) with vectors nohead lw 2 lc rgb ink");
}

static void put_key(be_canvas *canvas, const rung *rungs, size_t count) {
    static const be_key_entry all[] = {{.label = "CPU", .fill = "bar[4]"},
                                       {.label = "GPU", .fill = "bar[1]"},
                                       {.label = "lower precision", .fill = "bar[3]"}};
    bool used[BE_COUNT(all)] = {false};
    for (size_t i = 0; i < count; i++) {
        used[rungs[i].entry->reduced ? 2 : be_on_gpu(rungs[i].entry->record)] = true;
    }
    be_key_entry key[BE_COUNT(all)];
    size_t listed = 0;
    for (size_t i = 0; i < BE_COUNT(all); i++) {
        if (used[i]) {
            key[listed++] = all[i];
        }
    }
    be_put_key(canvas, key, listed);
}

void be_draw_ladder(const be_subject *subject) {
    be_arena *arena = subject->arena;
    const be_case_scope *scope = subject->sheets[0].scope;
    const be_group *size = be_common_size(subject);
    rung *rungs = be_arena_allocate(arena, subject->track_count, sizeof *rungs);
    be_plot_axis axis = {.title = be_join(arena, scope->rate_unit, ", ", "logarithmic")};
    size_t count = 0;
    bool compared = false;
    for (size_t i = 0; size != NULL && i < subject->track_count; i++) {
        const be_measured *entry = be_entry_up_to(&subject->tracks[i], size);
        if (entry != NULL && be_has_value(be_rate_of(scope, entry))) {
            rungs[count] = (rung){&subject->tracks[i], entry, be_rate_of(scope, entry)};
            be_axis_include_estimate(&axis, rungs[count++].rate);
            compared |= be_is_known(entry->speedup);
        }
    }
    if (count < 2) {
        return;
    }
    be_sort(rungs, count, sizeof *rungs, by_rate);
    axis.low = pow(10, floor(log10(axis.low / 1.5)));
    axis.high *= 1.1;

    be_canvas canvas;
    be_begin_figure(
        subject, &canvas,
        be_arena_format(arena, "Throughput at %s, without transfers", size->record->size));
    put_key(&canvas, rungs, count);
    be_open_frame(&canvas, LEFT_PT, be_frame_end_pt(&canvas), ROW_PT * (double)count);
    for (size_t i = 0; i < count; i++) {
        put_rung(subject, &canvas, &rungs[i], i, count, size, &axis);
    }
    be_put_row_axis(&canvas, count);
    be_put_x_axis(&canvas, &axis, LEFT_PT, be_frame_end_pt(&canvas));
    be_script(&canvas, "unset grid\n");
    const char *factors = be_arena_format(arena, "Factors are over %s.", be_say_baselines(subject));
    be_end_figure(subject, &canvas, "ladder", "",
                  be_join(arena, "Whiskers are 95% intervals.", " ", compared ? factors : ""));
}
