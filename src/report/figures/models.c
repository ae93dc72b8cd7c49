/* Workloads by variants, as shares of the fastest: a small bar from zero in each cell, under its
 * number, and a panel for each machine. */
#include "report/views/models.h"

#include <math.h>

#include "report/figures/model_columns.h"
#include "report/figures/subject.h"

static const double LEAST_COLUMN_PT = 17.5, EASY_COLUMN_PT = 21, LEAST_PANEL_PT = 90;
static const double LEAST_ROW_PT = 18, MOST_ROW_PT = 85, ALL_ROWS_PT = 250;
static const double PANEL_GAP_PT = 8, MOST_BAR_PT = 24, MOST_NAME_PT = 100;

typedef struct {
    be_canvas *canvas;
    const be_models *models;
    be_rows rows;
    const be_model_column *columns; /* of the band that is being drawn */
    size_t count;
    double column_pt, font_pt;
} grid;

static double small_pt(const grid *self, const char *text) {
    return be_text_pt(text) * self->font_pt / BE_FONT_PT;
}

static void put_small(const grid *self, const char *text, double x_pt, double y_pt,
                      const char *options) {
    be_put_text(
        self->canvas, text, x_pt, y_pt,
        be_arena_format(self->canvas->arena, "%s font font_of(%g)", options, self->font_pt));
}

/* Where room is short, it loses its leading zero, and then all its digits but one. A number after
 * a sign is an uncertainty, and is rounded up. */
static const char *say_fitting(const grid *self, const char *sign, double number, int decimals) {
    be_arena *arena = self->canvas->arena;
    const char *digits = be_arena_format(arena, "%.*f", decimals, number);
    const double unit = pow(10, floor(log10(number)));
    const double rough = sign[0] != '\0' ? unit * ceil(number / unit) : number;
    const char *const forms[] = {
        digits, digits + (digits[0] == '0' && decimals > 0),
        be_replaced(arena, be_arena_format(arena, "%.0e", rough), "e-0", "e-")};
    size_t form = 0;
    while (form + 1 < BE_COUNT(forms) &&
           small_pt(self, be_join(arena, sign, "", forms[form])) > self->column_pt - 1) {
        form++;
    }
    return be_join(arena, sign, "", forms[form]);
}

/* The height of a bar of 100%, which leaves room for its number. */
static double full_pt(const grid *self) {
    return self->rows.row_pt - self->font_pt * (self->rows.row_pt > 2 * LEAST_ROW_PT ? 2.6 : 1.35);
}

static void put_numbers(const grid *self, be_estimate percent, double x_pt, double floor_pt) {
    const int decimals = (int)fmax(0, 1 - floor(log10(percent.value / 0.995)));
    const double step = pow(10, -decimals);
    const double reach = fmax(percent.high - percent.value, percent.value - percent.low);
    const double bar_pt = full_pt(self) * fmin(100, fmax(percent.high, percent.value)) / 100;
    double y_pt = floor_pt - bar_pt - 0.7 * self->font_pt;
    if (reach > 0 && bar_pt + 2.3 * self->font_pt < self->rows.row_pt) {
        put_small(self, say_fitting(self, "±", step * ceil(reach / step), decimals), x_pt, y_pt,
                  "center tc rgb guide");
        y_pt -= 1.05 * self->font_pt;
    }
    put_small(self, say_fitting(self, "", percent.value, decimals), x_pt, y_pt, "center");
}

static void put_column(const grid *self, size_t platform, size_t index) {
    be_canvas *canvas = self->canvas;
    const be_model_column *held = &self->columns[index];
    const double x_pt = canvas->frame.left_pt + ((double)index + 0.5) * self->column_pt;
    size_t bars = 0;
    for (size_t i = 0; i < self->rows.count; i++) {
        const be_share *share =
            be_share_in_column(self->models, held, &self->models->rows[i], platform);
        const char *gap = share != NULL ? be_say_gap(share) : "none";
        const double middle_pt = be_row_middle_pt(canvas, i);
        if (share == NULL || gap[0] != '\0') {
            const bool fails = share != NULL && share->entry != NULL && be_is_faulty(share->entry);
            put_small(self, gap, x_pt, middle_pt,
                      be_join(canvas->arena, fails ? "center" : "center tc rgb guide", " ",
                              small_pt(self, gap) > self->column_pt - 1 ? "rotate by 45" : ""));
            continue;
        }
        if (bars++ == 0) {
            be_open_block(canvas,
                          be_join(canvas->arena, held->label, " on ",
                                  self->models->platforms.items[platform].name),
                          "row from the top, percent of the fastest, its 95% interval");
        }
        be_put_estimate(canvas, (double)i, share->percent);
        put_numbers(self, share->percent, x_pt, middle_pt + self->rows.row_pt / 2);
    }
    const double half = fmin(0.36, MOST_BAR_PT / self->column_pt / 2);
    if (bars > 0) {
        be_plot_block(canvas,
                      "using (%zu):1:(%.3f):(%.3f):(up($1, 0)):(up($1, $2)) with boxxyerror fs "
                      "solid noborder fc rgb %s",
                      index, (double)index - half, (double)index + half, held->colour);
        be_plot_block(canvas,
                      "using (%zu):(up($1, $3)):(0):(up($1, $4) - up($1, $3)) with vectors nohead "
                      "lc rgb ink lw 1.4",
                      index);
    }
}

/* Below the frame. Slanted names run down to the left, as far as the page allows. */
static void put_names(const grid *self) {
    be_canvas *canvas = self->canvas;
    double widest_pt = 0;
    for (size_t i = 0; i < self->count; i++) {
        widest_pt = fmax(widest_pt, BE_SMALL_SCALE * be_text_pt(self->columns[i].label));
    }
    const bool slanted = widest_pt > self->column_pt - 2;
    for (size_t i = 0; i < self->count; i++) {
        const double x_pt = canvas->frame.left_pt + ((double)i + 0.5) * self->column_pt;
        const double room_pt = slanted ? fmin(MOST_NAME_PT, M_SQRT2 * (x_pt - 1)) : self->column_pt;
        be_put_text(canvas,
                    be_fit_text(canvas->arena, self->columns[i].label, room_pt / BE_SMALL_SCALE),
                    x_pt + (slanted ? 2 : 0), canvas->top_pt + (slanted ? 4 : 7),
                    slanted ? "right rotate by 45 font font_of(6)" : "center font font_of(6)");
    }
    canvas->top_pt += slanted ? fmin(widest_pt, MOST_NAME_PT) / M_SQRT2 + 9 : 16;
}

static void put_panel(const grid *self, size_t platform, double left_pt) {
    be_canvas *canvas = self->canvas;
    const double width_pt = self->column_pt * (double)self->count;
    be_put_text(canvas,
                be_fit_text(canvas->arena, self->models->platforms.items[platform].name, width_pt),
                left_pt + width_pt / 2, canvas->top_pt - 0.7 * BE_LINE_PT, "center");
    be_open_rows(canvas, left_pt, left_pt + width_pt, self->rows.count, self->rows.row_pt);
    be_script(canvas,
              "set xrange [-0.5:%g]; unset xtics; unset border\n"
              "up(row, percent) = row + 0.499 - %.6f * (percent < 100 ? percent : 100)\n",
              (double)self->count - 0.5, full_pt(self) / self->rows.row_pt / 100);
    be_open_block(canvas, "the lines that the bars stand on", "row from the top");
    for (size_t i = 0; i < self->rows.count; i++) {
        fprintf(canvas->data.stream, "%zu\n", i);
    }
    be_plot_block(canvas, "using (-0.5):(up($1, 0)):(%zu):(0) with vectors nohead lc rgb shade",
                  self->count);
    for (size_t i = 0; i < self->count; i++) {
        put_column(self, platform, i);
    }
}

/* The machines stand side by side as far as they fit, and the lowest have the variants' names. */
static void put_band(grid self, double left_pt) {
    be_canvas *canvas = self.canvas;
    const size_t machines = self.models->platforms.count;
    const double room_pt = canvas->right_pt - BE_EDGE_PT - left_pt + PANEL_GAP_PT;
    const double needed_pt = fmax(LEAST_PANEL_PT, (LEAST_COLUMN_PT + 1) * (double)self.count);
    const size_t across =
        (size_t)fmax(1, fmin((double)machines, room_pt / (needed_pt + PANEL_GAP_PT)));
    const size_t lines = (machines + across - 1) / across;
    const double panel_pt = room_pt / (double)across;
    self.column_pt = (panel_pt - PANEL_GAP_PT) / (double)self.count;
    self.font_pt = self.column_pt < EASY_COLUMN_PT ? 5.5 : 6;
    self.rows.row_pt =
        fmax(LEAST_ROW_PT, fmin(self.rows.row_pt, ALL_ROWS_PT / (double)(self.rows.count * lines)));
    double top_pt = 0;
    double bottom_pt = canvas->top_pt;
    for (size_t i = 0; i < machines; i++) {
        top_pt = i % across == 0 ? bottom_pt + 1.3 * BE_LINE_PT : top_pt;
        canvas->top_pt = top_pt;
        if (i % across == 0) {
            be_put_row_labels(canvas, &self.rows);
        }
        put_panel(&self, i, left_pt + (double)(i % across) * panel_pt);
        if (i + across >= machines) {
            put_names(&self);
        }
        bottom_pt = fmax(bottom_pt, canvas->top_pt + 3);
    }
    canvas->top_pt = bottom_pt;
}

static be_rows label_rows(const be_subject *subject, const be_models *models) {
    be_arena *arena = subject->arena;
    const char **labels = be_arena_allocate(arena, models->count, sizeof *labels);
    const char **details = be_arena_allocate(arena, models->count, sizeof *details);
    for (size_t i = 0; i < models->count; i++) {
        const be_group *group = models->rows[i].group;
        labels[i] = group->record->workload;
        details[i] = be_join(arena, be_say_figure_size(arena, group), ", ",
                             be_say_study_input(arena, subject->files, group->record));
    }
    return (be_rows){labels, details, models->count, .row_pt = MOST_ROW_PT};
}

static void draw_models(const be_subject *subject, const be_models *models) {
    be_arena *arena = subject->arena;
    be_model_column *columns = be_arena_allocate(arena, models->variant_count + 1, sizeof *columns);
    const size_t count = be_make_model_columns(arena, models, columns);
    be_canvas *canvas =
        be_canvas_open(arena, subject->figures->page, "How near is each variant to the fastest?",
                       "Speed in percent of the fastest variant on each machine");
    be_put_line(canvas, canvas->page.bare ? "percent of the fastest" : "");
    grid self = {canvas, models, .rows = label_rows(subject, models)};
    const double left_pt = be_row_labels_end_pt(&self.rows);
    const size_t most = (size_t)((canvas->right_pt - BE_EDGE_PT - left_pt) / LEAST_COLUMN_PT);
    const size_t bands = (count + most - 1) / most;
    for (size_t i = 0; i < bands; i++) {
        self.columns = columns + i * count / bands;
        self.count = (i + 1) * count / bands - i * count / bands;
        put_band(self, left_pt);
    }
    be_remark(canvas, "Whiskers and ± give 95% intervals.");
    for (size_t i = 0; i < count; i++) {
        be_remark(canvas, be_say_shared_column(arena, models, &columns[i]));
    }
    be_remark(canvas, be_say_variants_left_out(arena, models));
    be_remark(canvas, be_models_note(arena, subject->files, models));
    be_end_remarks(subject, canvas);
    be_put_warnings(canvas, be_models_warnings(arena, subject->files, models, true));
    BE_PUSH(subject->figures->drawn, be_canvas_close(canvas, be_models_names[models->kind]));
}

void be_draw_models(const be_subject *subject) {
    const be_files *files = subject->files;
    for (be_overview_kind kind = 0; kind < BE_OVERVIEW_KINDS; kind++) {
        const be_models models = be_models_of(subject->arena, kind, files->analyses, files->count);
        if (models.count > 0) {
            draw_models(subject, &models);
        }
    }
}
