/* Decides which figures to draw, and of which variants. */
#include "report/figures/figures.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/labels.h"
#include "analysis/order.h"
#include "report/figures/names.h"
#include "report/figures/subject.h"
#include "report/scopes.h"

enum { MOST_PAGES = 4, MOST_BARS = 30 };

typedef struct {
    const char *name;
    void (*draw)(const be_subject *subject);
    size_t page; /* the most traces that stay legible in one subject */
    const char *needs;
    bool drops_own_copies; /* it has nothing to show of code that makes its own copies */
    bool shows_threads;
    bool shows_speedups;
    bool has_panels; /* so that it has room for few curves */
} figure_kind;

static const figure_kind kinds[] = {
    {"speedup", be_draw_speedup, BE_PENS, .needs = "a baseline and another variant at one size",
     .shows_speedups = true, .has_panels = true},
    {"time", be_draw_time, BE_PENS, .needs = "a case with a time", .has_panels = true},
    {"throughput", be_draw_throughput, BE_PENS, .needs = "a count of FLOPs or bytes"},
    {"ladder", be_draw_ladder, MOST_BARS, .needs = "two variants", .shows_speedups = true},
    {"blocks", be_draw_blocks, BE_PENS, .needs = "a swept parameter other than threads",
     .shows_threads = true},
    {"threads", be_draw_threads, BE_PENS, .needs = "two thread counts at one size",
     .drops_own_copies = true, .shows_threads = true},
    {"transfers", be_draw_transfers, BE_PENS,
     .needs = "a GPU case with transfers that it does not make itself", .drops_own_copies = true},
    {"roofline", be_draw_roofline, BE_PENS, .needs = "a measured ceiling that bounds a case",
     .drops_own_copies = true},
    {"error", be_draw_error, BE_PENS, .needs = "two variants with an error above zero"},
};

/* The rows of the sweep's choice that make one figure; none if it leaves the variants open. */
typedef struct {
    const figure_kind *kind;
    const char *title;
    const be_figure_choice *rows;
    size_t count;
} request;

typedef BE_LIST(be_trace) trace_list;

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

static void add_variant(trace_list *traces, const be_subject *subject, const char *variant,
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
            BE_PUSH(*traces,
                    (be_trace){sheet, series, name, be_join(subject->arena, name, " ", sheet->tag),
                               colour % BE_PENS, traces->count % BE_PENS, dash});
        }
    }
}

static bool is_traced(const trace_list *traces, const char *variant) {
    for (size_t i = 0; i < traces->count; i++) {
        if (strcmp(variant_of(traces->items[i].series), variant) == 0) {
            return true;
        }
    }
    return false;
}

/* A variant's files side by side. Stops soon after `most`. */
static trace_list gather_traces(const be_subject *subject, const request *wanted, size_t most) {
    trace_list traces = {0};
    size_t colour = 0;
    for (size_t i = 0; i < wanted->count && traces.count <= most; i++) {
        const char *variant = wanted->rows[i].variant;
        if (!is_traced(&traces, variant)) {
            add_variant(&traces, subject, variant, wanted->rows[i].label, colour++);
        }
        if (!is_traced(&traces, variant)) {
            omit(subject->figures,
                 be_arena_format(subject->arena, "%s is left out: it has no time (%s).", variant,
                                 be_say_scope(subject->arena, subject->sheets[0].analysis,
                                              subject->sheets[0].scope)));
        }
    }
    for (size_t i = 0; wanted->count == 0 && i < subject->sheet_count; i++) {
        const be_case_scope *scope = subject->sheets[i].scope;
        for (size_t j = 0; j < scope->series_count && traces.count <= most; j++) {
            const be_series *series = &scope->series[j];
            if (has_time(series) && !is_traced(&traces, variant_of(series))) {
                add_variant(&traces, subject, variant_of(series), "", colour++);
            }
        }
    }
    return traces;
}

static void drop_own_copies(trace_list *traces) {
    size_t kept = 0;
    for (size_t i = 0; i < traces->count; i++) {
        if (!traces->items[i].series->first->record->host_operands) {
            traces->items[kept++] = traces->items[i];
        }
    }
    traces->count = kept;
}

static void draw_pages(be_subject subject, const request *wanted, const char *plain) {
    const size_t sheets = subject.sheet_count;
    const size_t page = wanted->kind->page - (sheets < BE_PENS ? wanted->kind->page % sheets : 0);
    trace_list traces = gather_traces(&subject, wanted, MOST_PAGES * page);
    if (wanted->kind->drops_own_copies) {
        drop_own_copies(&traces);
    }
    subject.title = wanted->title;
    subject.shows_threads = wanted->kind->shows_threads;
    subject.shows_speedups = wanted->kind->shows_speedups;
    subject.chosen = wanted->count > 0;
    subject.has_sequel =
        wanted->kind->has_panels && !subject.chosen && sheets == 1 && traces.count > BE_FEW;
    if (subject.has_sequel) {
        be_put_few_first(traces.items, traces.count, plain);
    }
    const size_t drawn = traces.count < MOST_PAGES * page ? traces.count : MOST_PAGES * page;
    for (size_t first = 0; first < drawn;
         first += subject.trace_count, subject.has_sequel = false) {
        const size_t room = subject.has_sequel ? BE_FEW : page;
        subject.traces = traces.items + first;
        subject.trace_count = drawn - first < room ? drawn - first : room;
        wanted->kind->draw(&subject);
    }
    if (traces.count > drawn) {
        omit(subject.figures, "There are too many variants to draw them all; a sweep's `figures` "
                              "can choose among them.");
    }
    free(traces.items);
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

static const figure_kind *kind_named(const char *name) {
    for (size_t i = 0; i < BE_COUNT(kinds); i++) {
        if (be_same_name(kinds[i].name, name)) {
            return &kinds[i];
        }
    }
    return NULL;
}

static void draw_choice(be_figures *figures, const be_files *all, size_t file,
                        const be_figure_choice *rows, size_t count) {
    const size_t before = figures->drawn.count;
    const figure_kind *kind = kind_named(rows->kind);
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
    for (size_t i = 0; choices->count == 0 && i < BE_COUNT(kinds); i++) {
        draw_request(figures, all, file, &(request){.kind = &kinds[i], .title = ""});
    }
    for (size_t first = 0, end = 0; first < choices->count; first = end) {
        while (end < choices->count && choices->items[end].figure == choices->items[first].figure) {
            end++;
        }
        draw_choice(figures, all, file, &choices->items[first], end - first);
    }
}

static void draw_kind(be_figures *figures, const be_files *all, const figure_kind *kind) {
    const size_t before = figures->drawn.count;
    for (size_t i = 0; i < all->count; i++) {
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
    if (asked.count == 0 ? be_has_several_workloads(files) : is_asked_for(asked, "overview")) {
        be_draw_overview(figures, files);
    }
    for (size_t i = 0; i < BE_COUNT(kinds); i++) {
        if (is_asked_for(asked, kinds[i].name)) {
            draw_kind(figures, files, &kinds[i]);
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
