/* Where the times of two variants go: a stacked bar for each, on one scale. */
#include <math.h>

#include "report/captions.h"
#include "report/figures/names.h"
#include "report/figures/subject.h"
#include "report/views/explanation.h"

static const double ROW_PT = 18;
static const double LABEL_PT = 90;
static const double TOTAL_PT = 36;

static const char *const fills[BE_PARTS] = {"bar[2]", "bar[1]", "bar[4]", "bar[3]", "guide"};

typedef struct {
    const char *title;
    double seconds;
} unit;

static unit unit_for(double longest_s) {
    return longest_s >= 1      ? (unit){"time (s)", 1}
           : longest_s >= 1e-3 ? (unit){"time (ms)", 1e-3}
                               : (unit){"time (us)", 1e-6};
}

static void put_key(be_canvas *canvas, const be_side *side) {
    be_key_entry entries[BE_PARTS];
    size_t count = 0;
    for (size_t i = 0; i < BE_PARTS; i++) {
        if (!isnan(side->parts_s[i])) {
            entries[count++] = (be_key_entry){.label = be_part_names[i], .fill = fills[i]};
        }
    }
    be_put_key(canvas, entries, count);
}

static void put_bar(be_canvas *canvas, const be_side *side, size_t row, unit scale) {
    double end_s = 0;
    fprintf(canvas->data.stream, "%zu 0", row);
    for (size_t i = 0; i < BE_PARTS; i++) {
        end_s += fmax(0, side->parts_s[i]);
        fprintf(canvas->data.stream, " %.6g", end_s / scale.seconds);
    }
    putc('\n', canvas->data.stream);
    be_put_row_label(canvas, row, be_say_side(canvas->arena, side), LABEL_PT);
    be_put_text(canvas, be_say_seconds(canvas->arena, side->total_s), canvas->right_pt - BE_EDGE_PT,
                be_row_middle_pt(canvas, row), "right");
}

void be_draw_explanation(be_figures *figures, const be_analysis *analysis,
                         const be_explanation *explanation) {
    if (explanation->basis == BE_UNDIVIDED) {
        return;
    }
    be_arena *arena = &figures->arena;
    const be_side *slow = &explanation->slow;
    const be_side *fast = &explanation->fast;
    const char *names[] = {be_say_side(arena, slow), be_say_side(arena, fast)};
    be_canvas *canvas = be_canvas_open(
        arena, figures->page, "Where the time goes",
        be_join(arena, be_say_title(analysis->results), ". ", be_say_basis(arena, explanation)));
    put_key(canvas, slow);
    const double label_pt = fmin(fmax(be_text_pt(names[0]), be_text_pt(names[1])), LABEL_PT);
    be_open_rows(canvas, BE_EDGE_PT + 3 + label_pt, canvas->right_pt - BE_EDGE_PT - TOTAL_PT, 2,
                 ROW_PT);
    const double longest_s = fmax(slow->total_s, fast->total_s);
    const unit scale = unit_for(longest_s);
    be_open_block(canvas, scale.title,
                  "row from the top, 0, and where kernels, copies, runtime and launches, waiting, "
                  "and start-up and exit end");
    put_bar(canvas, slow, 0, scale);
    put_bar(canvas, fast, 1, scale);
    for (size_t i = 0; i < BE_PARTS; i++) {
        be_plot_segments(canvas, i, fills[i]);
    }
    be_put_x_axis(canvas,
                  (be_plot_axis){scale.title, BE_SCALE_LINEAR, .high = longest_s / scale.seconds});
    be_put_note(canvas, be_say_hardware(arena, analysis));
    be_put_warnings(canvas, be_caption_warnings(arena, &(be_named_file){analysis, "", ""}, 1,
                                                be_focus_of_explanation(explanation)));
    const char *name =
        BE_JOIN(arena, "-", "explain", be_slug(arena, names[0]), be_slug(arena, names[1]));
    BE_PUSH(figures->drawn, be_canvas_close(canvas, name));
}
