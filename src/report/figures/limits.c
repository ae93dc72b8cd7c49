/* Speed against what limits it: the roofline, and the error. */
#include <math.h>
#include <string.h>

#include "report/figures/roofs.h"

static double intensity_of(const be_measured *entry) {
    return entry->record->flops / entry->record->bytes;
}

/* Along the sizes; or the largest alone, where all sizes would fall on one upright line. */
static be_curve roofline_curve(be_arena *arena, const be_track *track, const be_measured *last) {
    be_curve curve = be_curve_of(arena, track, track->series->count);
    for (size_t i = 0; i < track->series->count; i++) {
        const be_measured *best = track->series->points[i].best[BE_KERNEL_ALONE];
        if (best != NULL && best->group->on_axis && !isnan(best->roofline) &&
            (best == last ||
             (track->sheet->scope->square_axis && intensity_of(best) < 0.9 * intensity_of(last)))) {
            be_add_dot(&curve, intensity_of(best),
                       be_estimate_rate(best->record->flops / 1e9, best->time));
        }
    }
    return curve;
}

void be_draw_roofline(const be_subject *subject) {
    be_arena *arena = subject->arena;
    be_panel panel = {.x = {.title = "FLOPs per byte of the least possible traffic"},
                      .y = {.title = "GFLOP/s"}};
    be_roof_set set = {0};
    bool along_sizes = false;
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_track *track = &subject->tracks[i];
        const be_measured *last = be_entry_up_to(track, NULL);
        if (last != NULL && !isnan(last->roofline)) {
            const be_curve curve = roofline_curve(arena, track, last);
            along_sizes |= curve.count > 1;
            be_add_curve(&panel, curve);
            be_note_roof(&set, arena, last, track->sheet->tag);
        }
    }
    if (panel.count > 0) {
        be_add_roofs(&panel, arena, &set);
        be_draw_panel(subject, &panel, "roofline", "Roofline, with the measured ceilings",
                      along_sizes ? "Sizes grow from left to right."
                                  : "Each variant is at its largest size.");
    }
}

void be_draw_error(const be_subject *subject) {
    be_arena *arena = subject->arena;
    const be_case_scope *scope = subject->sheets[0].scope;
    const be_group *size = be_common_size(subject);
    be_panel panel = {.x = {.title = "normwise relative error"}, .y = {.title = scope->rate_unit}};
    bool exact = false;
    for (size_t i = 0; size != NULL && i < subject->track_count; i++) {
        const be_measured *entry = be_entry_up_to(&subject->tracks[i], size);
        /* Error grows with the size, so another size cannot stand in. */
        if (entry != NULL && strcmp(entry->record->size, size->record->size) == 0) {
            be_curve mark = be_curve_of(arena, &subject->tracks[i], 1);
            be_add_dot(&mark, entry->record->error, be_rate_of(scope, entry));
            be_add_curve(&panel, mark);
            exact |= entry->record->error == 0;
        }
    }
    if (size != NULL && panel.count > 1) {
        panel.x.low = pow(10, floor(log10(panel.x.low)));
        panel.x.high = pow(10, ceil(log10(panel.x.high)));
        be_draw_panel(subject, &panel, "error",
                      be_arena_format(arena, "Speed and error at %s", size->record->size),
                      exact ? "Variants with no error at all are left out." : "");
    }
}
