/* Thread scaling, against the ideal line. A case stands at the number of threads that ran. */
#include "analysis/order.h"
#include "report/figures/subject.h"

enum { MOST_SIZES = 4, COMFORTABLE_CURVES = 8 };

static int by_threads_and_time(const be_measured *a, const be_measured *b) {
    return BE_FIRST_OF(BE_ORDER(be_threads_used(a->record), be_threads_used(b->record)),
                       BE_ORDER(a->time.value, b->time.value));
}

static bool is_counted(const be_measured *entry) {
    return be_has_value(entry->time) && entry->record->threads > 0 && !be_on_gpu(entry->record);
}

static bool scales(const be_point *point) {
    const be_measured *best = point->best[BE_KERNEL_ALONE];
    for (size_t i = 0; best != NULL && i < point->count; i++) {
        if (is_counted(point->entries[i]) &&
            be_threads_used(point->entries[i]->record) != be_threads_used(best->record)) {
            return true;
        }
    }
    return false;
}

static size_t scaling_sizes(const be_series *series) {
    size_t count = 0;
    for (size_t i = 0; i < series->count; i++) {
        count += scales(&series->points[i]);
    }
    return count;
}

/* The fastest case at each thread count, over that at the fewest, which is put on the ideal. */
static void add_dots(be_arena *arena, be_curve *curve, const be_point *point) {
    be_measured **entries = be_arena_allocate(arena, point->count, sizeof(be_measured *));
    size_t count = 0;
    for (size_t i = 0; i < point->count; i++) {
        if (is_counted(point->entries[i])) {
            entries[count++] = point->entries[i];
        }
    }
    be_sort_entries(entries, count, by_threads_and_time);
    for (size_t i = 0; i < count; i++) {
        const double fewest = be_threads_used(entries[0]->record);
        const be_estimate gain =
            i == 0 ? be_exactly(1) : be_speedup_over(entries[0], entries[i], BE_KERNEL_ALONE);
        if (i == 0 ||
            be_threads_used(entries[i]->record) != be_threads_used(entries[i - 1]->record)) {
            be_add_dot(arena, curve, be_threads_used(entries[i]->record),
                       (be_estimate){fewest * gain.value, fewest * gain.low, fewest * gain.high});
        }
    }
}

static void add_curves(be_panel *panel, be_arena *arena, const be_track *track, size_t most) {
    const size_t sizes = scaling_sizes(track->series);
    for (size_t i = 0, seen = 0; i < track->series->count; i++) {
        const be_point *point = &track->series->points[i];
        if (scales(point) && be_is_sampled(seen++, sizes, most)) {
            be_curve curve = track->look;
            curve.label =
                be_join(arena, curve.label, ", ", be_say_figure_size(arena, point->group));
            curve.marker = panel->count % BE_PENS;
            curve.dash = track->sheet->tag[0] != '\0' ? curve.dash : 2 + panel->count % MOST_SIZES;
            add_dots(arena, &curve, point);
            be_add_curve(panel, curve);
        }
    }
}

void be_draw_threads(const be_subject *subject) {
    size_t scaling = 0;
    for (size_t i = 0; i < subject->track_count; i++) {
        scaling += scaling_sizes(subject->tracks[i].series) > 0;
    }
    if (scaling == 0) {
        return;
    }
    const size_t share = COMFORTABLE_CURVES / scaling;
    be_panel panel = {.x = {.title = "threads", .scale = BE_SCALE_BINARY},
                      .y = {.title = "speedup over one thread"}};
    for (size_t i = 0; i < subject->track_count; i++) {
        add_curves(&panel, subject->arena, &subject->tracks[i],
                   share < MOST_SIZES ? share : MOST_SIZES);
    }
    bool from_one = true;
    for (size_t i = 0; i < panel.count; i++) {
        from_one &= panel.curves[i].dots[0].x == 1;
    }
    be_curve ideal = {.label = "ideal", .dash = 1, .guide = true};
    be_add_dot(subject->arena, &ideal, panel.x.low, be_exactly(panel.x.low));
    be_add_dot(subject->arena, &ideal, panel.x.high, be_exactly(panel.x.high));
    be_axis_include(&panel.y, panel.x.high);
    be_add_curve(&panel, ideal);
    be_canvas *canvas = be_begin_panel(subject, "Thread scaling, by variant and size", &panel);
    be_remark(canvas, "A point whose interval spans a factor of 4 is too uncertain to draw.");
    if (!from_one) {
        be_remark(canvas,
                  "A curve without a one-thread case is assumed to start on the ideal line.");
    }
    be_end_figure(subject, canvas, "");
}
