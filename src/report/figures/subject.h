/* What one figure is drawn from: some variants of one scope, in one or more files.
 * Each kind of figure adds none, one or several figures for it. */
#ifndef BE_REPORT_FIGURES_SUBJECT_H
#define BE_REPORT_FIGURES_SUBJECT_H

#include "model/figure_kinds.h"
#include "report/figures/axis.h"
#include "report/figures/figures.h"
#include "report/words.h"

typedef struct {
    const be_analysis *analysis;
    const be_case_scope *scope;
    const char *label; /* the file's name */
    const char *tag;   /* "[A]", "[B]" in an overlay; otherwise "" */
} be_sheet;

/* One variant in one file. It has a time at some size. */
typedef struct {
    const be_sheet *sheet;
    const be_series *series;
    const char *name;  /* the sweep's label for it, if there is one */
    const char *label; /* with its caveats and its file's tag */
    size_t colour, marker, dash;
} be_track;

typedef struct {
    be_arena *arena;
    be_figures *figures;
    const be_figure_kind *kind;
    const be_files *files;
    const be_sheet *sheets;
    size_t sheet_count;
    const be_track *tracks;
    size_t track_count;
    bool chosen;        /* the sweep named the variants */
    bool has_sequel;    /* it is a choice of few, and the rest follow */
    const char *title;  /* the sweep's own for the figure, or "" */
    const char *input;  /* the type and data, if other figures have others; or "" */
    const char *suffix; /* for the names of files */
} be_subject;

/* One that spans workloads is given no sheets and no tracks. */
#define BE_DECLARE_DRAW(name, ...) void be_draw_##name(const be_subject *subject);
BE_FIGURE_KINDS(BE_DECLARE_DRAW)

/* Starts a figure titled by `what` it shows, unless the sweep gave it a title. */
void be_begin_figure(const be_subject *subject, be_canvas *canvas, const char *what);
/* Ends it with `note`, the hardware and any warnings. `detail` may be any text, or "". */
void be_end_figure(const be_subject *subject, be_canvas *canvas, const char *kind,
                   const char *detail, const char *note);

enum { BE_FEW = 6 };
/* Of more than BE_FEW tracks, moves that many to the front: the plain loop and the user's own code,
 * the fastest of each back end, and then the runners-up. */
void be_put_few_first(be_track *tracks, size_t count, const char *plain);

/* The largest size on the axis that every file has timed one of the tracks at or above. */
const be_group *be_common_size(const be_subject *subject);
/* A track's fastest case at its largest size on the axis that is not above `limit`; or NULL. */
const be_measured *be_entry_up_to(const be_track *track, const be_group *limit);

/* A file's fastest GPU track in full precision, other than the baseline, at the largest size that
 * any of them reaches; or NULL. Code that makes its own copies leads only if there is no other. */
const be_track *be_leader(const be_subject *subject, const be_sheet *sheet);

/* A size as a figure shows it. */
const char *be_say_figure_size(be_arena *arena, const be_group *group);
const char *be_say_baselines(const be_subject *subject);

/* Whether item `index` is among `most` of `count` that are spread evenly and include the last. */
bool be_is_sampled(size_t index, size_t count, size_t most);

#endif
