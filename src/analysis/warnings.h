/* What a reader must know before trusting a file's numbers. Every format takes its warnings from
 * here, so none can lose one. */
#ifndef BE_ANALYSIS_WARNINGS_H
#define BE_ANALYSIS_WARNINGS_H

#include "analysis/analysis.h"

typedef enum {
    BE_WARNING_PARTIAL,
    BE_WARNING_SHARD,
    BE_WARNING_PICKED,
    BE_WARNING_STORED, /* by the run, as `text` */
    BE_WARNING_UNEVEN_CORES,
    BE_WARNING_NARROW_FFTW, /* `text` is its widest instruction set */
    BE_WARNING_NO_ENERGY,   /* `text` is the reason */
    BE_WARNING_MARK,        /* some of `cases` have `mark` */
    BE_WARNING_HELD_BACK,   /* `rival` makes a win of the GPU unfair: see be_crossing */
    BE_WARNING_LOPSIDED,    /* the baseline is on the GPU, and is spared its transfers */
    BE_WARNING_NO_BASELINE, /* `cases` has one from each such size of `scope` */
    BE_WARNING_FAILURES,    /* `count` cases */
    BE_WARNING_NO_TIME
} be_warning_kind;

typedef struct {
    be_warning_kind kind;
    const char *text;
    be_mark mark;
    const be_case_scope *scope;
    const be_measured *rival;
    be_entries cases;
    size_t count;
} be_warning;

typedef BE_LIST(be_warning) be_warnings;

/* What the warnings are to stand beside. A zeroed one is the whole file, without its speedups. */
typedef struct {
    bool has_speedups;          /* over the analysis's baseline */
    const be_case_scope *scope; /* if it is of one alone; or the like one of another file */
    /* Whether that mark on that case bears on it; NULL if all do. */
    bool (*shows)(const void *context, const be_measured *entry, be_mark mark);
    const void *context;
    bool lacks_copies, lacks_break_even, lacks_energy; /* so that no warning on those bears on it */
} be_focus;

/* The caller frees `items`. */
be_warnings be_warnings_of(be_arena *arena, const be_analysis *analysis, be_focus focus);

#endif
