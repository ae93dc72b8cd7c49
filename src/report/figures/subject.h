/* What one figure is drawn from: some variants of one scope, in one or more files.
 * Each kind of figure adds none, one or several figures for it. */
#ifndef BE_REPORT_FIGURES_SUBJECT_H
#define BE_REPORT_FIGURES_SUBJECT_H

#include "model/figure_kinds.h"
#include "report/figures/curves.h"
#include "report/figures/figures.h"

typedef struct {
    const be_analysis *analysis;
    const be_case_scope *scope;
    const char *tag; /* in an overlay, such as "[H100]" or "[old]"; otherwise "" */
} be_sheet;

typedef struct {
    const be_measured **items;
    size_t count;
} be_fastest_cases;

/* One variant in one file. It has a time at some size. */
typedef struct {
    const be_sheet *sheet;
    const be_series *series;
    const char *name; /* with the variant's caveats */
    be_curve look;    /* without dots; its label is that name and its file's tag */
    be_fastest_cases on_axis[BE_CHARGE_COUNT]; /* one for each size that has a time, by work */
    const be_measured *last; /* the kernel alone at the largest of those; or NULL */
} be_track;

typedef struct {
    be_arena *arena;
    be_figures *figures;
    const be_files *files;
    const be_figure_kind *kind;
    const char *title;              /* the sweep's own for the figure, or "" */
    const be_figure_choice *chosen; /* the variants that the sweep named, if any */
    size_t chosen_count;
    const be_sheet *sheets;
    size_t sheet_count;
    const be_track *tracks;
    size_t track_count;
    bool is_wanted;  /* its kind was asked for by name */
    bool has_sequel; /* it is a choice of few, and the rest follow */
} be_subject;

/* One that spans workloads is given no sheets and no tracks. */
#define BE_DECLARE_DRAW(name, ...) void be_draw_##name(const be_subject *subject);
BE_FIGURE_KINDS(BE_DECLARE_DRAW)

/* Starts a figure titled by `what` it shows, unless the sweep gave it a title. */
be_canvas *be_begin_figure(const be_subject *subject, const char *what);
/* The same, with a key and one panel. */
be_canvas *be_begin_panel(const be_subject *subject, const char *what, const be_panel *panel);
/* Ends it with its remarks, the hardware and any warnings. `detail` is for its name, and may be any
 * text, or "". */
void be_end_figure(const be_subject *subject, be_canvas *canvas, const char *detail);
/* Puts the remarks, with any that hold for every kind of figure. */
void be_end_remarks(const be_subject *subject, be_canvas *canvas);
/* As one note. Frees the list. */
void be_put_warnings(be_canvas *canvas, be_sentences warnings);

/* Of a series, its fastest case under `charge` at each size on the axis. */
be_fastest_cases be_fastest_on_axis(be_arena *arena, const be_series *series, be_charge charge);

enum { BE_FEW = 6 };
/* Of more than BE_FEW tracks, moves that many to the front: the plain loop and the user's own code,
 * the fastest of each back end, and then the runners-up. */
void be_put_few_first(be_track *tracks, size_t count, const char *plain);

/* For figures that an overlay would crowd: draws each file's tracks by themselves. */
void be_draw_each_file(const be_subject *subject, void (*draw)(const be_subject *subject));

/* A file's fastest GPU track in full precision, other than the baseline, at the largest size that
 * any of them reaches; or NULL. Code that makes its own copies leads only if there is no other. */
const be_track *be_leader(const be_subject *subject, const be_sheet *sheet);

/* A size as a figure shows it. */
const char *be_say_figure_size(be_arena *arena, const be_group *group);
/* "without transfers", or for whole programs what their times are. */
const char *be_say_without_copies(const be_subject *subject);
const char *be_say_baselines(const be_subject *subject);

/* Whether item `index` is among `most` of `count` that are spread evenly and include the last. */
bool be_is_sampled(size_t index, size_t count, size_t most);

#endif
