/* Decides which figures to draw, and of which variants. */
#include "report/figures/figures.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/order.h"
#include "analysis/pick.h"
#include "report/figures/pens.h"
#include "report/figures/sizes.h"
#include "report/files.h"

enum { MOST_PAGES = 4 };

#define DRAW(name, ...) be_draw_##name,
static void (*const draw[])(const be_subject *subject) = {BE_FIGURE_KINDS(DRAW)};

typedef BE_LIST(be_track) track_list;

#define OMIT(subject, ...)                                                                         \
    be_add_sentence(&(subject)->figures->omissions, be_arena_format((subject)->arena, __VA_ARGS__))

static bool has_time(const be_series *series) {
    for (size_t i = 0; i < series->count; i++) {
        if (series->points[i].best[BE_KERNEL_ALONE] != NULL) {
            return true;
        }
    }
    return false;
}

static const char *variant_of(const be_series *series) {
    return series->first->record->variant;
}

static be_track track_of(be_arena *arena, const be_sheet *sheet, const be_series *series,
                         const char *label) {
    const char *name =
        be_with_caveats(arena, label[0] != '\0' ? label : series->first->label, series->first);
    be_track track = {sheet, series, name,
                      .look = {.label = be_join(arena, name, " ", sheet->tag)}};
    for (be_charge charge = 0; charge < BE_CHARGE_COUNT; charge++) {
        track.on_axis[charge] = be_fastest_on_axis(arena, series, charge);
    }
    const be_fastest_cases cases = track.on_axis[BE_KERNEL_ALONE];
    track.last = cases.count > 0 ? cases.items[cases.count - 1] : NULL;
    return track;
}

/* Adds its files side by side. Returns whether it has a track. */
static bool add_variant(track_list *tracks, const be_subject *subject, const char *variant,
                        const char *label) {
    const size_t before = tracks->count;
    for (size_t i = 0; i < before; i++) {
        if (strcmp(variant_of(tracks->items[i].series), variant) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < subject->sheet_count; i++) {
        const be_case_scope *scope = subject->sheets[i].scope;
        for (const be_series *series = scope->series; series < scope->series + scope->series_count;
             series++) {
            const be_series *part = strcmp(variant_of(series), variant) == 0
                                        ? be_picked_part(subject->arena, series)
                                        : NULL;
            if (part != NULL && has_time(part)) {
                be_track track = track_of(subject->arena, &subject->sheets[i], part, label);
                /* Dashes tell the files of an overlay apart, and otherwise the CPU from the GPU. */
                track.look.dash = subject->sheet_count > 1 ? i : !be_on_gpu(series->first->record);
                BE_PUSH(*tracks, track);
            }
        }
    }
    return tracks->count > before;
}

/* Stops soon after `most`. */
static track_list gather_tracks(const be_subject *subject, size_t most) {
    const be_sheet *sheets = subject->sheets;
    track_list tracks = {0};
    for (size_t i = 0; i < subject->chosen_count && tracks.count <= most; i++) {
        const be_figure_choice *row = &subject->chosen[i];
        if (!add_variant(&tracks, subject, row->variant, row->label)) {
            OMIT(subject, "%s is left out: it has no time (%s).", row->variant,
                 be_say_scope(subject->arena, sheets->analysis, sheets->scope));
        }
    }
    for (size_t i = 0; subject->chosen_count == 0 && i < subject->sheet_count; i++) {
        for (size_t j = 0; j < sheets[i].scope->series_count && tracks.count <= most; j++) {
            add_variant(&tracks, subject, variant_of(&sheets[i].scope->series[j]), "");
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < tracks.count; i++) {
        tracks.items[kept] = tracks.items[i];
        kept += !(subject->kind->drops_own_copies &&
                  tracks.items[i].series->first->record->host_operands);
    }
    tracks.count = kept;
    return tracks;
}

static void give_pens(be_arena *arena, be_track *tracks, size_t count) {
    const char **variants = be_arena_allocate(arena, count, sizeof *variants);
    for (size_t i = 0; i < count; i++) {
        variants[i] = variant_of(tracks[i].series);
    }
    const be_curve *looks = be_looks_of(arena, (be_words){variants, count});
    for (size_t i = 0; i < count; i++) {
        tracks[i].look.colour = looks[i].colour;
        tracks[i].look.marker = looks[i].marker;
    }
}

static void draw_pages(be_subject subject) {
    const be_figure_kind *kind = subject.kind;
    const size_t sheets = subject.sheet_count;
    const size_t most = kind->most_rows > 0 ? kind->most_rows : BE_PENS;
    const size_t page = most - (sheets < BE_PENS ? most % sheets : 0);
    const track_list tracks = gather_tracks(&subject, MOST_PAGES * page);
    subject.has_sequel =
        kind->has_panels && subject.chosen_count == 0 && sheets == 1 && tracks.count > BE_FEW;
    if (subject.has_sequel) {
        be_put_few_first(tracks.items, tracks.count, subject.files->plain);
    }
    const size_t drawn = tracks.count < MOST_PAGES * page ? tracks.count : MOST_PAGES * page;
    for (size_t first = 0; first < drawn; first += subject.track_count) {
        const size_t room = subject.has_sequel ? BE_FEW : page;
        subject.tracks = tracks.items + first;
        subject.track_count = drawn - first < room ? drawn - first : room;
        give_pens(subject.arena, tracks.items + first, subject.track_count);
        draw[kind - be_figure_kinds](&subject);
        subject.has_sequel = false;
    }
    if (tracks.count > drawn) {
        OMIT(&subject, "There are too many variants to draw them all; a sweep's `figures` "
                       "can choose among them.");
    }
    free(tracks.items);
}

/* Gives the subject a sheet for each file that has such a scope. Returns whether `scope` is the
 * first of them, and so draws for all. */
static bool find_sheets(be_subject *subject, const be_case_scope *scope) {
    const be_files *files = subject->files;
    be_sheet *sheets = be_arena_allocate(subject->arena, files->count, sizeof *sheets);
    size_t *which = be_arena_allocate(subject->arena, files->count, sizeof *which);
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        const be_analysis *analysis = &files->analyses[i];
        for (size_t j = 0; j < analysis->scope_count; j++) {
            if (be_scope_order(analysis->scopes[j].record, scope->record) == 0) {
                which[count] = i;
                sheets[count++] = (be_sheet){analysis, &analysis->scopes[j], ""};
                break;
            }
        }
    }
    const char **tags = be_tell_files_apart(subject->arena, files, which, count);
    for (size_t i = 0; i < count; i++) {
        sheets[i].tag = be_enclose(subject->arena, "[", tags[i], "]");
    }
    subject->sheets = sheets;
    subject->sheet_count = count;
    return count > 0 && sheets[0].scope == scope;
}

/* Of the kinds that nobody has asked for, either `shapes` is drawn or those that it replaces. */
static bool is_fit(const be_subject *subject) {
    const be_shape_count shapes = be_count_shapes(subject);
    return subject->kind == &be_figure_kinds[BE_FIGURE_shapes]
               ? shapes != BE_FEW_SHAPES
               : shapes != BE_ONLY_SHAPES || !subject->kind->needs_order;
}

/* For each scope that one of these files is the first to have. If it is `wanted` and nothing comes
 * of it, says why. */
static void draw_kind(be_subject subject, const be_analysis *analyses, size_t count,
                      const char *wanted) {
    const size_t before = subject.figures->drawn.count;
    subject.is_wanted = wanted != NULL;
    /* A later file may only be an overlay on earlier ones. */
    bool is_tried = analyses == subject.files->analyses;
    if (subject.kind->spans_workloads) {
        draw[subject.kind - be_figure_kinds](&subject);
    }
    for (size_t i = 0; !subject.kind->spans_workloads && i < count; i++) {
        for (size_t j = 0; j < analyses[i].scope_count; j++) {
            if (find_sheets(&subject, &analyses[i].scopes[j]) &&
                (subject.is_wanted || is_fit(&subject))) {
                draw_pages(subject);
                is_tried = true;
            }
        }
    }
    if (wanted != NULL && is_tried && subject.figures->drawn.count == before) {
        OMIT(&subject, "%s %s figure is left out: it needs %s.", wanted, subject.kind->name,
             subject.kind->needs);
    }
}

static void draw_choice(be_subject subject, const be_analysis *analysis,
                        const be_figure_choice *rows, size_t count) {
    subject.title = rows->title;
    subject.chosen = rows;
    subject.chosen_count = rows->variant[0] != '\0' ? count : 0;
    for (size_t i = 0; i < BE_FIGURE_KIND_COUNT; i++) {
        subject.kind = &be_figure_kinds[i];
        if (be_same_name(subject.kind->name, rows->kind)) {
            draw_kind(subject, analysis, 1, "The sweep's");
            return;
        }
    }
    OMIT(&subject, "The sweep's %s figure is left out: it needs a newer breakeven.", rows->kind);
}

static void draw_file(be_subject subject, const be_analysis *analysis) {
    /* The reader's choice of variants takes the place of the sweep's. */
    const be_figure_choices *choices =
        analysis->picks_variants ? &(be_figure_choices){0} : &analysis->results->figures;
    bool names_energy = false;
    for (size_t i = 0; i < choices->count; i++) {
        names_energy |=
            be_same_name(choices->items[i].kind, be_figure_kinds[BE_FIGURE_energy].name);
    }
    for (size_t i = 0; i < BE_FIGURE_KIND_COUNT; i++) {
        subject.kind = &be_figure_kinds[i];
        /* `energy: true` asks for its figure, whichever others the sweep chooses. */
        if (i == BE_FIGURE_energy ? !names_energy
                                  : choices->count == 0 && !subject.kind->spans_workloads) {
            draw_kind(subject, analysis, 1, NULL);
        }
    }
    for (size_t first = 0, end = 0; first < choices->count; first = end) {
        while (end < choices->count && choices->items[end].figure == choices->items[first].figure) {
            end++;
        }
        draw_choice(subject, analysis, &choices->items[first], end - first);
    }
}

void be_draw_figures(be_figures *figures, const be_files *files, be_words asked) {
    be_subject subject = {&figures->arena, figures, files, .title = ""};
    /* A variant that fails at every size would otherwise vanish without a word. */
    size_t failed = 0;
    for (size_t i = 0; i < files->count; i++) {
        failed += be_count_failures(&files->analyses[i]);
    }
    if (failed > 0) {
        OMIT(&subject, "The figures leave out %s; the report says why.",
             be_say_plural(subject.arena, failed, "failed case"));
    }
    for (size_t i = 0; i < BE_FIGURE_KIND_COUNT; i++) {
        subject.kind = &be_figure_kinds[i];
        if (asked.count > 0
                ? be_find_name(subject.kind->name, asked.items, asked.count) < asked.count
                : (subject.kind->spans_workloads && be_has_several_workloads(files)) ||
                      (subject.kind->spans_machines && be_has_several_machines(files))) {
            draw_kind(subject, files->analyses, files->count, "The");
        }
    }
    for (size_t i = 0; asked.count == 0 && i < files->count; i++) {
        draw_file(subject, &files->analyses[i]);
    }
    if (figures->drawn.count == 0 && asked.count == 0) {
        OMIT(&subject, "There is no figure to draw: %s.",
             figures->omissions.count > (failed > 0) ? "those that the sweep chose are left out"
                                                     : "no case has a time");
    }
}

void be_figures_free(be_figures *figures) {
    free(figures->drawn.items);
    free(figures->omissions.items);
    be_arena_free(&figures->arena);
    *figures = (be_figures){0};
}
