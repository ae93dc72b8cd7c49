/* Speed against error, at one size. */
#include <math.h>
#include <string.h>

#include "report/figures/subject.h"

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
            be_curve mark = subject->tracks[i].look;
            be_add_dot(arena, &mark, entry->record->error, be_rate_of(scope, entry));
            be_add_curve(&panel, mark);
            exact |= entry->record->error == 0;
        }
    }
    if (size != NULL && panel.count > 1) {
        panel.x.low = pow(10, floor(log10(panel.x.low)));
        panel.x.high = pow(10, ceil(log10(panel.x.high)));
        be_canvas *canvas = be_begin_panel(
            subject, be_join(arena, "Speed and error at", " ", size->record->size), &panel);
        be_remark(canvas, exact ? "Variants with no error at all are left out." : "");
        be_end_figure(subject, canvas, "");
    }
}
