/* What every kind of figure shares: its title, its notes, its name and its choice of size. */
#include "report/figures/subject.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"
#include "report/figures/names.h"
#include "report/warnings.h"

be_canvas *be_begin_figure(const be_subject *subject, const char *what) {
    const be_sheet *first = &subject->sheets[0];
    const char *sweep = first->analysis->results->title;
    for (size_t i = 1; i < subject->sheet_count; i++) {
        sweep = strcmp(sweep, subject->sheets[i].analysis->results->title) == 0 ? sweep : "";
    }
    const char *title = subject->title[0] != '\0' ? subject->title
                        : sweep[0] != '\0'        ? sweep
                                                  : first->scope->record->workload;
    const be_record *record = first->scope->record;
    const be_contrast contrast =
        be_contrast_of(record, subject->files->analyses, subject->files->count);
    title = be_join(subject->arena, title, ", ",
                    be_say_varying_input(subject->arena, record, contrast));
    return be_canvas_open(subject->arena, subject->figures->page, title, what);
}

be_canvas *be_begin_panel(const be_subject *subject, const char *what, const be_panel *panel) {
    be_canvas *canvas = be_begin_figure(subject, what);
    be_put_curve_key(canvas, panel, 1);
    be_put_panel(canvas, panel, BE_PANEL_PT);
    return canvas;
}

/* The cases that are drawn, their baselines, and those that are missing because they are barred. */
static bool bears_on_figure(const void *context, const be_measured *entry, be_mark mark) {
    const be_subject *subject = context;
    bool bears = entry == entry->group->baseline || be_bar_of(entry) != NULL;
    for (size_t i = 0; i < subject->track_count; i++) {
        bears |=
            strcmp(subject->tracks[i].series->first->record->variant, entry->record->variant) == 0;
    }
    return bears && (mark != BE_MARK_THREADS_SEEN || subject->kind->shows_threads);
}

void be_put_warnings(be_canvas *canvas, be_sentences warnings) {
    for (size_t i = 0; i < warnings.count; i++) {
        be_put_note(canvas, be_join(canvas->arena, "Warning", ": ", warnings.items[i]));
    }
    free(warnings.items);
}

static void put_sheet(const be_subject *subject, be_canvas *canvas, const be_sheet *sheet) {
    be_arena *arena = canvas->arena;
    const char *setting = be_join(arena, be_say_scope(arena, sheet->analysis, sheet->scope), "; ",
                                  be_say_hardware(arena, sheet->analysis));
    be_put_note(canvas, be_join(arena, sheet->tag, ": ", setting));
    const be_focus focus = {subject->kind->shows_speedups, sheet->scope, bears_on_figure, subject};
    be_put_warnings(canvas, be_say_warnings(arena, sheet->analysis, focus));
}

/* Names that differ only in case are one file on some systems. */
static bool is_taken(const be_figures *figures, const char *name) {
    for (size_t i = 0; i < figures->drawn.count; i++) {
        if (strcasecmp(figures->drawn.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

void be_end_figure(const be_subject *subject, be_canvas *canvas, const char *detail) {
    be_arena *arena = subject->arena;
    be_put_remarks(canvas);
    be_put_note(canvas, subject->has_sequel && !canvas->page.bare
                            ? "Other variants are in a further figure."
                            : "");
    for (size_t i = 0; i < subject->sheet_count; i++) {
        put_sheet(subject, canvas, &subject->sheets[i]);
    }
    const char *stem = be_join(arena, subject->kind->name, "-", be_slug(arena, detail));
    stem = be_join(arena, stem, "-",
                   be_scope_suffix(arena, subject->sheets[0].scope, subject->files->analyses,
                                   subject->files->count));
    const char *name = stem;
    for (size_t number = 2; is_taken(subject->figures, name); number++) {
        name = be_arena_format(arena, "%s-%zu", stem, number);
    }
    BE_PUSH(subject->figures->drawn, be_canvas_close(canvas, name));
}

be_fastest_cases be_fastest_on_axis(be_arena *arena, const be_series *series, be_charge charge) {
    be_fastest_cases cases = {be_arena_allocate(arena, series->count, sizeof(be_measured *)), 0};
    for (const be_point *point = series->points; point < series->points + series->count; point++) {
        if (point->group->on_axis && point->best[charge] != NULL) {
            cases.items[cases.count++] = point->best[charge];
        }
    }
    return cases;
}

const be_measured *be_entry_up_to(const be_track *track, const be_group *limit) {
    be_fastest_cases cases = track->on_axis[BE_KERNEL_ALONE];
    while (cases.count > 0 && limit != NULL &&
           cases.items[cases.count - 1]->group->work > limit->work) {
        cases.count--;
    }
    return cases.count > 0 ? cases.items[cases.count - 1] : NULL;
}

const be_group *be_common_size(const be_subject *subject) {
    const be_group *common = NULL;
    for (size_t i = 0; i < subject->sheet_count; i++) {
        const be_group *largest = NULL;
        for (size_t j = 0; j < subject->track_count; j++) {
            const be_measured *last = subject->tracks[j].last;
            if (subject->tracks[j].sheet == &subject->sheets[i] && last != NULL &&
                (largest == NULL || last->group > largest)) {
                largest = last->group;
            }
        }
        if (largest != NULL && (common == NULL || largest->work < common->work)) {
            common = largest;
        }
    }
    return common;
}

const be_track *be_leader(const be_subject *subject, const be_sheet *sheet) {
    const be_track *leader = NULL;
    const be_measured *fastest = NULL;
    for (size_t i = 0; i < subject->track_count; i++) {
        const be_track *track = &subject->tracks[i];
        const be_measured *last = track->last;
        if (last == NULL || !be_may_lead(last) || track->sheet != sheet ||
            !be_is_challenger(sheet->analysis->baseline, track->series)) {
            continue;
        }
        if (fastest == NULL ||
            BE_FIRST_OF(BE_ORDER(last->record->host_operands, fastest->record->host_operands),
                        BE_ORDER(fastest->group, last->group),
                        BE_ORDER(last->time.value, fastest->time.value)) < 0) {
            leader = track;
            fastest = last;
        }
    }
    return leader;
}

const char *be_say_figure_size(be_arena *arena, const be_group *group) {
    const be_record *record = group->record;
    return record->square ? be_say_extent(arena, record->extent) : record->size;
}

const char *be_say_baselines(const be_subject *subject) {
    be_arena *arena = subject->arena;
    const char *first =
        be_say_baseline(arena, subject->sheets[0].analysis, subject->sheets[0].scope);
    const char *all = "";
    bool alike = true;
    for (size_t i = 0; i < subject->sheet_count; i++) {
        const char *name =
            be_say_baseline(arena, subject->sheets[i].analysis, subject->sheets[i].scope);
        alike &= strcmp(name, first) == 0;
        all = be_join(arena, all, ", ", be_join(arena, name, " ", subject->sheets[i].tag));
    }
    return !alike ? all
                  : be_join(arena, first, " ", subject->sheet_count > 1 ? "of each file" : "");
}

bool be_is_sampled(size_t index, size_t count, size_t most) {
    if (count <= most || index + 1 == count) {
        return true;
    }
    if (most < 2) {
        return false;
    }
    /* The sample nearest to the index must be the index itself. */
    const size_t span = count - 1;
    const size_t nearest = (index * (most - 1) + span / 2) / span;
    return (nearest * span + (most - 1) / 2) / (most - 1) == index;
}
