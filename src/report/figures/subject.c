/* What every kind of figure shares: its title, its notes, its name and its choice of size. */
#include "report/figures/subject.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"
#include "report/captions.h"
#include "report/figures/names.h"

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
    title = be_join(subject->arena, title, " ", subject->sheet_count == 1 ? first->tag : "");
    /* A sweep's title is for all its figures, and may promise what this one does not plot. */
    const bool is_own = subject->title[0] != '\0';
    return be_canvas_open(subject->arena, subject->figures->page, is_own ? title : what,
                          is_own ? what : title);
}

be_canvas *be_begin_panel(const be_subject *subject, const char *what, const be_panel *panel) {
    be_canvas *canvas = be_begin_figure(subject, what);
    be_put_curve_key(canvas, panel, 1);
    be_put_panel(canvas, panel, BE_PANEL_PT);
    return canvas;
}

typedef struct {
    const be_subject *subject;
    const be_canvas *canvas;
} drawing;

/* The cases that are drawn, those of their variants that they were chosen from, their baselines,
 * and those that are missing because they are barred. */
static bool bears_on_figure(const void *context, const be_measured *entry, be_mark mark) {
    const be_subject *subject = ((const drawing *)context)->subject;
    const be_canvas *canvas = ((const drawing *)context)->canvas;
    if (mark == BE_MARK_THREADS_SEEN && !subject->kind->shows_threads) {
        return false;
    }
    const bool is_baseline = subject->kind->shows_speedups && entry == entry->group->baseline;
    bool bears = be_bar_of(entry) != NULL;
    for (size_t i = 0; !bears && i < canvas->cases.count; i++) {
        const be_measured *shown = canvas->cases.items[i];
        bears =
            shown->group == entry->group && (is_baseline || be_by_variant_name(entry, shown) == 0);
    }
    for (size_t i = 0;
         !bears && (canvas->cases.count == 0 || entry->group->left_out) && i < subject->track_count;
         i++) {
        bears = is_baseline || be_by_variant_name(entry, subject->tracks[i].series->first) == 0;
    }
    return bears;
}

void be_end_remarks(const be_subject *subject, be_canvas *canvas) {
    for (size_t i = 0; i < subject->files->count; i++) {
        if (be_is_marked(&subject->files->analyses[i], BE_MARK_ONE_TRIAL)) {
            be_remark(canvas, "Intervals from one trial leave out the variation between trials.");
        }
    }
    be_put_remarks(canvas);
}

void be_put_warnings(be_canvas *canvas, be_sentences warnings) {
    const char *all = be_join_words(canvas->arena, (be_words){warnings.items, warnings.count}, " ");
    be_put_note(canvas, be_enclose(canvas->arena, "Warning: ", all, ""));
    free(warnings.items);
}

static void put_sheets(const be_subject *subject, be_canvas *canvas) {
    be_arena *arena = canvas->arena;
    be_named_file *sources = be_arena_allocate(arena, subject->sheet_count, sizeof *sources);
    const char *note = be_say_scope(arena, subject->sheets->analysis, subject->sheets->scope);
    for (size_t i = 0; i < subject->sheet_count; i++) {
        const be_sheet *sheet = &subject->sheets[i];
        note = be_join(arena, note, "; ",
                       be_join(arena, sheet->tag, ": ", be_say_hardware(arena, sheet->analysis)));
        sources[i] = (be_named_file){sheet->analysis, sheet->tag, ""};
    }
    be_put_note(canvas, note);
    const be_focus focus = {subject->kind->shows_speedups,
                            subject->sheets->scope,
                            bears_on_figure,
                            &(drawing){subject, canvas},
                            .lacks_copies = !canvas->shows_copies,
                            .lacks_break_even = !canvas->shows_break_even,
                            .lacks_energy = subject->kind != &be_figure_kinds[BE_FIGURE_energy]};
    be_put_warnings(canvas, be_caption_warnings(arena, sources, subject->sheet_count, focus));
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
    be_remark(canvas, subject->has_sequel && !canvas->page.bare
                          ? "Other variants are in a further figure."
                          : "");
    be_end_remarks(subject, canvas);
    put_sheets(subject, canvas);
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
        if (point->group->on_axis && !point->group->left_out && point->best[charge] != NULL) {
            cases.items[cases.count++] = point->best[charge];
        }
    }
    return cases;
}

void be_draw_each_file(const be_subject *subject, void (*draw)(const be_subject *subject)) {
    for (size_t i = 0; i < subject->sheet_count; i++) {
        be_track *tracks = be_arena_allocate(subject->arena, subject->track_count, sizeof *tracks);
        be_subject alone = *subject;
        alone.sheets = &subject->sheets[i];
        alone.sheet_count = 1;
        alone.tracks = tracks;
        alone.track_count = 0;
        for (const be_track *track = subject->tracks;
             track < subject->tracks + subject->track_count; track++) {
            if (track->sheet == alone.sheets) {
                tracks[alone.track_count] = *track;
                tracks[alone.track_count++].look.label = track->name;
            }
        }
        draw(&alone);
    }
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

const char *be_say_without_copies(const be_subject *subject) {
    const be_record *record = subject->sheets->scope->record;
    return be_is_program(record) ? be_charge_name(record, BE_KERNEL_ALONE) : "without transfers";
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
