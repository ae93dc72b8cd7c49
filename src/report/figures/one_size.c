/* The figures that set variants side by side at one size: the ladder, energy, and error. */
#include <math.h>
#include <string.h>

#include "analysis/order.h"
#include "report/figures/callouts.h"
#include "report/figures/subject.h"

static const double ROW_PT = 18;

typedef struct {
    const be_track *track;
    const be_measured *entry;
    be_estimate value;
    const char *numbers; /* the value in words */
} rung;

typedef struct {
    rung *items;
    size_t count;
    const char *size;
    const char *absent; /* a sentence on the variants that have a value only at other sizes */
} lineup;

typedef be_estimate measure(const be_case_scope *scope, const be_measured *entry);

static rung rung_at(const be_track *track, const char *size, measure *value_of) {
    const be_fastest_cases cases = track->on_axis[BE_KERNEL_ALONE];
    for (size_t i = cases.count; i-- > 0;) {
        const be_measured *entry = cases.items[i];
        if (size == NULL || strcmp(entry->record->size, size) == 0) {
            const be_estimate value = value_of(track->sheet->scope, entry);
            if (value.value > 0) {
                return (rung){track, entry, value, ""};
            }
        }
    }
    return (rung){0};
}

/* The largest of the sizes at which the most tracks have a value. */
static const char *choose_size(const be_subject *subject, measure *value_of) {
    const be_track *end = subject->tracks + subject->track_count;
    const char *chosen = "";
    double work = 0;
    size_t most = 0;
    for (const be_sheet *sheet = subject->sheets; sheet < subject->sheets + subject->sheet_count;
         sheet++) {
        for (size_t i = sheet->scope->group_count; i-- > 0;) {
            const be_group *group = &sheet->scope->groups[i];
            size_t count = 0;
            for (const be_track *track = subject->tracks; track < end; track++) {
                count += rung_at(track, group->record->size, value_of).entry != NULL;
            }
            if (count > most || (count == most && group->work > work)) {
                chosen = group->record->size;
                work = group->work;
                most = count;
            }
        }
    }
    return chosen;
}

static lineup line_up(const be_subject *subject, measure *value_of) {
    be_arena *arena = subject->arena;
    lineup all = {be_arena_allocate(arena, subject->track_count, sizeof(rung)),
                  .size = choose_size(subject, value_of)};
    be_sentences absent = {0};
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_track *track = &subject->tracks[i];
        all.items[all.count] = rung_at(track, all.size, value_of);
        if (all.items[all.count].entry != NULL) {
            all.count++;
        } else if (rung_at(track, NULL, value_of).entry != NULL) {
            BE_PUSH(absent, track->look.label);
        }
    }
    all.absent =
        be_enclose(arena, "There is no result at this size for ", be_say_list(arena, &absent), ".");
    return all;
}

static be_canvas *begin(const be_subject *subject, const lineup *all, const char *what,
                        const char *condition) {
    be_canvas *canvas = be_begin_figure(
        subject,
        be_join(subject->arena, be_join(subject->arena, what, " at ", all->size), ", ", condition));
    for (size_t i = 0; i < all->count; i++) {
        be_show_case(canvas, all->items[i].entry);
    }
    be_remark(canvas, all->absent);
    return canvas;
}

static int by_value(const void *left, const void *right) {
    const rung *a = left;
    const rung *b = right;
    return BE_FIRST_OF(BE_ORDER(a->value.value, b->value.value), BE_ORDER(a->track, b->track));
}

/* A row for each, with a mark and no bar: on a logarithmic axis, a length would mean nothing. */
static void put_rungs(be_canvas *canvas, const lineup *all, be_plot_axis axis) {
    be_arena *arena = canvas->arena;
    be_sort(all->items, all->count, sizeof *all->items, by_value);
    const char **labels = be_arena_allocate(arena, all->count, sizeof *labels);
    const char **details = be_arena_allocate(arena, all->count, sizeof *details);
    be_panel panel = {.y = axis};
    for (size_t i = 0; i < all->count; i++) {
        const rung *step = &all->items[i];
        labels[i] = step->track->look.label;
        details[i] = step->numbers;
        be_curve mark = step->track->look;
        be_add_dot(arena, &mark, (double)i + 1, step->value);
        be_add_curve(&panel, mark);
    }
    const be_rows rows = {labels, details, all->count, ROW_PT, .one_mark_each = true};
    be_put_rows(canvas, &panel, &rows, be_put_row_labels(canvas, &rows), be_frame_end_pt(canvas));
}

void be_draw_ladder(const be_subject *subject) {
    be_arena *arena = subject->arena;
    const be_case_scope *scope = subject->sheets[0].scope;
    const lineup all = line_up(subject, be_rate_of);
    if (all.count < 2) {
        return;
    }
    bool compared = false;
    for (rung *step = all.items; step < all.items + all.count; step++) {
        step->numbers = be_join(arena, be_say_rate(arena, scope, step->entry), ", ",
                                be_say_factor(arena, step->entry->speedup));
        compared |= be_is_known(step->entry->speedup);
    }
    be_canvas *canvas = begin(subject, &all, "Throughput", be_say_without_copies(subject));
    put_rungs(canvas, &all, (be_plot_axis){.title = scope->rate_unit});
    be_remark(canvas,
              compared ? be_arena_format(arena, "Factors are over %s.", be_say_baselines(subject))
                       : "");
    be_end_figure(subject, canvas, "");
}

static be_estimate joules_of(const be_case_scope *scope, const be_measured *entry) {
    (void)scope;
    return be_exactly(entry->record->joules);
}

void be_draw_energy(const be_subject *subject) {
    be_arena *arena = subject->arena;
    const be_case_scope *scope = subject->sheets[0].scope;
    const char *unit = scope->rate_unit + 1; /* without its G */
    const char *per_joule = be_arena_format(arena, "%.*sJ", (int)strlen(unit) - 1, unit);
    const lineup all = line_up(subject, joules_of);
    if (all.count == 0) {
        return;
    }
    for (rung *step = all.items; step < all.items + all.count; step++) {
        const double joules = step->value.value;
        const double work = be_rate_of(scope, step->entry).value * step->entry->time.value;
        step->numbers = be_join(arena, be_join(arena, be_say_number(arena, joules), " ", "J"), ", ",
                                be_say_amount(arena, 1e9 * work / joules, per_joule));
    }
    be_canvas *canvas = begin(subject, &all, "Energy of one call", "");
    put_rungs(canvas, &all,
              (be_plot_axis){.title = "joules for one call", .scale = BE_SCALE_LINEAR});
    be_remark(canvas, "It is the whole card's, without the host's and without transfers. Each "
                      "value is the mean of the trials, and has no interval.");
    be_end_figure(subject, canvas, "");
}

void be_draw_error(const be_subject *subject) {
    const lineup all = line_up(subject, be_rate_of);
    be_panel panel = {.x = {.title = "normwise relative error"},
                      .y = {.title = subject->sheets[0].scope->rate_unit}};
    bool exact = false;
    for (const rung *step = all.items; step < all.items + all.count; step++) {
        be_curve mark = step->track->look;
        be_add_dot(subject->arena, &mark, step->entry->record->error, step->value);
        be_add_curve(&panel, mark);
        exact |= step->entry->record->error == 0;
    }
    if (panel.count > 1) {
        panel.x.low = pow(10, floor(log10(panel.x.low)));
        panel.x.high = pow(10, ceil(log10(panel.x.high)));
        be_canvas *canvas = begin(subject, &all, "Speed and error", "");
        be_put_panel_with_callouts(canvas, &panel, BE_PANEL_PT);
        be_remark(canvas, exact ? "Variants with no error at all are left out." : "");
        be_end_figure(subject, canvas, "");
    }
}
