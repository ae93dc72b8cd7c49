/* Decides which figures to draw, and of which variants. */
#include "report/figures/figures.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/labels.h"
#include "analysis/order.h"
#include "report/figures/names.h"
#include "report/figures/subject.h"
#include "report/scopes.h"

enum { MOST_PAGES = 4 };

#define DRAW(name, ...) be_draw_##name,
static void (*const draw[])(const be_subject *subject) = {BE_FIGURE_KINDS(DRAW)};

/* The rows of the sweep's choice that make one figure; none if it leaves the variants open. */
typedef struct {
    const be_figure_kind *kind;
    const char *title;
    const be_figure_choice *rows;
    size_t count;
} request;

typedef BE_LIST(be_track) track_list;

static void omit(be_figures *figures, const char *sentence) {
    for (size_t i = 0; i < figures->omissions.count; i++) {
        if (strcmp(figures->omissions.items[i], sentence) == 0) {
            return;
        }
    }
    BE_PUSH(figures->omissions, sentence);
}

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

static void add_variant(track_list *tracks, const be_subject *subject, const char *variant,
                        const char *label, size_t colour) {
    for (size_t i = 0; i < subject->sheet_count; i++) {
        const be_sheet *sheet = &subject->sheets[i];
        for (size_t j = 0; j < sheet->scope->series_count; j++) {
            const be_series *series = &sheet->scope->series[j];
            if (strcmp(variant_of(series), variant) != 0 || !has_time(series)) {
                continue;
            }
            const be_record *record = series->first->record;
            const char *name = be_with_caveats(
                subject->arena, label[0] != '\0' ? label : be_label_of(series), series->first);
            /* Dashes tell the files of an overlay apart, and otherwise the CPU from the GPU. */
            const size_t dash = subject->sheet_count > 1 ? i % BE_DASHES : !be_on_gpu(record);
            BE_PUSH(*tracks,
                    (be_track){sheet, series, name, be_join(subject->arena, name, " ", sheet->tag),
                               colour % BE_PENS, tracks->count % BE_PENS, dash});
        }
    }
}

static bool is_tracked(const track_list *tracks, const char *variant) {
    for (size_t i = 0; i < tracks->count; i++) {
        if (strcmp(variant_of(tracks->items[i].series), variant) == 0) {
            return true;
        }
    }
    return false;
}

/* A variant's files side by side. Stops soon after `most`. */
static track_list gather_tracks(const be_subject *subject, const request *wanted, size_t most) {
    track_list tracks = {0};
    size_t colour = 0;
    for (size_t i = 0; i < wanted->count && tracks.count <= most; i++) {
        const char *variant = wanted->rows[i].variant;
        if (!is_tracked(&tracks, variant)) {
            add_variant(&tracks, subject, variant, wanted->rows[i].label, colour++);
        }
        if (!is_tracked(&tracks, variant)) {
            omit(subject->figures,
                 be_arena_format(subject->arena, "%s is left out: it has no time (%s).", variant,
                                 be_say_scope(subject->arena, subject->sheets[0].analysis,
                                              subject->sheets[0].scope)));
        }
    }
    for (size_t i = 0; wanted->count == 0 && i < subject->sheet_count; i++) {
        const be_case_scope *scope = subject->sheets[i].scope;
        for (size_t j = 0; j < scope->series_count && tracks.count <= most; j++) {
            const be_series *series = &scope->series[j];
            if (has_time(series) && !is_tracked(&tracks, variant_of(series))) {
                add_variant(&tracks, subject, variant_of(series), "", colour++);
            }
        }
    }
    return tracks;
}

static void drop_own_copies(track_list *tracks) {
    size_t kept = 0;
    for (size_t i = 0; i < tracks->count; i++) {
        if (!tracks->items[i].series->first->record->host_operands) {
            tracks->items[kept++] = tracks->items[i];
        }
    }
    tracks->count = kept;
}

static void draw_pages(be_subject subject, const request *wanted, const char *plain) {
    const size_t sheets = subject.sheet_count;
    const size_t most = wanted->kind->most_bars > 0 ? wanted->kind->most_bars : BE_PENS;
    const size_t page = most - (sheets < BE_PENS ? most % sheets : 0);
    track_list tracks = gather_tracks(&subject, wanted, MOST_PAGES * page);
    if (wanted->kind->drops_own_copies) {
        drop_own_copies(&tracks);
    }
    subject.title = wanted->title;
    subject.kind = wanted->kind;
    subject.chosen = wanted->count > 0;
    subject.has_sequel =
        wanted->kind->has_panels && !subject.chosen && sheets == 1 && tracks.count > BE_FEW;
    if (subject.has_sequel) {
        be_put_few_first(tracks.items, tracks.count, plain);
    }
    const size_t drawn = tracks.count < MOST_PAGES * page ? tracks.count : MOST_PAGES * page;
    for (size_t first = 0; first < drawn;
         first += subject.track_count, subject.has_sequel = false) {
        const size_t room = subject.has_sequel ? BE_FEW : page;
        subject.tracks = tracks.items + first;
        subject.track_count = drawn - first < room ? drawn - first : room;
        draw[wanted->kind - be_figure_kinds](&subject);
    }
    if (tracks.count > drawn) {
        omit(subject.figures, "There are too many variants to draw them all; a sweep's `figures` "
                              "can choose among them.");
    }
    free(tracks.items);
}

static const be_case_scope *scope_like(const be_analysis *analysis, const be_case_scope *scope) {
    for (size_t i = 0; i < analysis->scope_count; i++) {
        const be_case_scope *other = &analysis->scopes[i];
        if (be_scope_order(other->record, scope->record) == 0) {
            return other;
        }
    }
    return NULL;
}

static void draw_scope(be_figures *figures, const be_files *all, const be_case_scope *scope,
                       const request *wanted) {
    be_arena *arena = &figures->arena;
    be_sheet *sheets = be_arena_allocate(arena, all->count, sizeof *sheets);
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        const be_case_scope *like = scope_like(&all->analyses[i], scope);
        if (like != NULL) {
            sheets[count++] = (be_sheet){&all->analyses[i], like, all->labels[i], ""};
        }
    }
    /* The first file that has the scope draws it for all. */
    if (count == 0 || sheets[0].scope != scope) {
        return;
    }
    for (size_t i = 0; count > 1 && i < count; i++) {
        sheets[i].tag = count <= 26 ? be_arena_format(arena, "[%c]", 'A' + (int)i)
                                    : be_arena_format(arena, "[%zu]", i + 1);
    }
    const be_contrast contrast = be_contrast_of(scope->record, all->analyses, all->count);
    draw_pages((be_subject){.arena = arena,
                            .figures = figures,
                            .sheets = sheets,
                            .sheet_count = count,
                            .input = be_say_varying_input(arena, scope->record, contrast),
                            .suffix = be_scope_suffix(arena, scope, all->analyses, all->count)},
               wanted, all->plain);
}

static void draw_request(be_figures *figures, const be_files *all, size_t file,
                         const request *wanted) {
    for (size_t i = 0; i < all->analyses[file].scope_count; i++) {
        draw_scope(figures, all, &all->analyses[file].scopes[i], wanted);
    }
}

static const be_figure_kind *kind_named(const char *name) {
    for (size_t i = 0; i < BE_FIGURE_KIND_COUNT; i++) {
        if (be_same_name(be_figure_kinds[i].name, name) && !be_figure_kinds[i].spans_workloads) {
            return &be_figure_kinds[i];
        }
    }
    return NULL;
}

static void draw_choice(be_figures *figures, const be_files *all, size_t file,
                        const be_figure_choice *rows, size_t count) {
    const size_t before = figures->drawn.count;
    const be_figure_kind *kind = kind_named(rows->kind);
    if (kind != NULL) {
        draw_request(figures, all, file,
                     &(request){kind, rows->title, rows, rows->variant[0] != '\0' ? count : 0});
    }
    if (figures->drawn.count == before) {
        omit(figures,
             be_arena_format(&figures->arena, "The sweep's %s figure is left out: it needs %s.",
                             rows->kind, kind != NULL ? kind->needs : "a newer breakeven"));
    }
}

static bool adds_a_scope(const be_files *all, size_t file) {
    for (size_t i = 0; i < all->analyses[file].scope_count; i++) {
        bool is_new = true;
        for (size_t earlier = 0; earlier < file; earlier++) {
            is_new &= scope_like(&all->analyses[earlier], &all->analyses[file].scopes[i]) == NULL;
        }
        if (is_new) {
            return true;
        }
    }
    return false;
}

static void draw_file(be_figures *figures, const be_files *all, size_t file) {
    const be_figure_choices *choices = &all->analyses[file].results->figures;
    for (size_t i = 0; choices->count == 0 && i < BE_FIGURE_KIND_COUNT; i++) {
        if (!be_figure_kinds[i].spans_workloads) {
            draw_request(figures, all, file, &(request){.kind = &be_figure_kinds[i], .title = ""});
        }
    }
    for (size_t first = 0, end = 0; first < choices->count; first = end) {
        while (end < choices->count && choices->items[end].figure == choices->items[first].figure) {
            end++;
        }
        draw_choice(figures, all, file, &choices->items[first], end - first);
    }
}

static void draw_kind(be_figures *figures, const be_files *all, const be_figure_kind *kind) {
    const size_t before = figures->drawn.count;
    if (kind->spans_workloads) {
        draw[kind - be_figure_kinds](&(be_subject){&figures->arena, figures, kind, .files = all});
    }
    for (size_t i = 0; !kind->spans_workloads && i < all->count; i++) {
        draw_request(figures, all, i, &(request){.kind = kind, .title = ""});
    }
    if (figures->drawn.count == before) {
        omit(figures, be_arena_format(&figures->arena, "The %s figure is left out: it needs %s.",
                                      kind->name, kind->needs));
    }
}

/* A variant that fails at every size would otherwise vanish without a word. */
static void note_failures(be_figures *figures, const be_files *all) {
    be_arena *arena = &figures->arena;
    size_t failed = 0;
    for (size_t i = 0; i < all->count; i++) {
        failed += be_count_failures(&all->analyses[i]);
    }
    if (failed > 0) {
        omit(figures, be_arena_format(arena, "The figures leave out %s; the report says why.",
                                      be_say_plural(arena, failed, "failed case")));
    }
}

static bool is_asked_for(be_words asked, const char *kind) {
    return be_find_name(kind, asked.items, asked.count) < asked.count;
}

void be_draw_figures(be_figures *figures, const be_files *files, be_words asked) {
    note_failures(figures, files);
    for (size_t i = 0; i < BE_FIGURE_KIND_COUNT; i++) {
        if (asked.count == 0 ? be_figure_kinds[i].spans_workloads && be_has_several_workloads(files)
                             : is_asked_for(asked, be_figure_kinds[i].name)) {
            draw_kind(figures, files, &be_figure_kinds[i]);
        }
    }
    for (size_t i = 0; asked.count == 0 && i < files->count; i++) {
        if (adds_a_scope(files, i)) {
            draw_file(figures, files, i);
        }
    }
}

void be_figures_free(be_figures *figures) {
    free(figures->drawn.items);
    free(figures->omissions.items);
    be_arena_free(&figures->arena);
    *figures = (be_figures){0};
}
