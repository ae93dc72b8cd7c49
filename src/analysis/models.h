/* Every variant as a share of the fastest, for each workload on each machine; and how well a
 * variant carries across those machines. */
#ifndef BE_ANALYSIS_MODELS_H
#define BE_ANALYSIS_MODELS_H

#include "analysis/matches.h"

/* The worst news first. */
typedef enum {
    BE_DOES_NOT_RUN, /* it failed, is barred, or was skipped as it does not apply there */
    BE_NOT_MEASURED, /* there is no case, or one that says nothing of the code */
    BE_MEASURED
} be_share_kind;

typedef struct {
    be_share_kind kind;
    const be_measured *entry; /* its fastest case, or one that says why there is none; or NULL */
    be_estimate percent;      /* of the fastest code's speed; kept even if it is too uncertain */
} be_share;

/* Where a row's cases on one machine come from. */
typedef struct {
    size_t file;
    const be_group *group; /* NULL if that machine lacks them */
} be_model_source;

/* One workload, at the same size and input on every machine. */
typedef struct {
    const be_group *group;    /* any machine's, for what they share */
    be_model_source *sources; /* by platform */
    bool *has_variant;        /* by variant: whether the workload's sweep names it anywhere */
    be_share **shares;        /* by platform, and then by variant */
} be_model_row;

typedef struct {
    be_overview_kind kind;
    be_platforms platforms;       /* those that have files of that kind */
    const be_measured **variants; /* a case of each, the CPU's first, in the sweeps' order */
    size_t variant_count;
    be_model_row *rows;
    size_t count;
} be_models;

/* A workload is taken where the most variants ran, over all machines; then warm, in its first
 * input, and at the largest size. Of two runs of one sweep on one machine, the older never counts.
 */
be_models be_models_of(be_arena *arena, be_overview_kind kind, const be_analysis *analyses,
                       size_t count);

/* Performance portability, after Pennycook, Sewall and Lee: the harmonic mean of a variant's shares
 * over the machines, or zero if it does not run on one. */
typedef struct {
    be_share_kind kind;
    be_estimate percent;     /* none if it is BE_NOT_MEASURED */
    size_t workloads;        /* those that are measured everywhere, or that make it zero */
    const be_model_row *row; /* with `platform`, its worst share */
    size_t platform;
} be_portability;

/* Over `count` rows. One that was not measured on every machine is left out, unless it has a zero.
 */
be_portability be_portability_of(const be_models *models, size_t variant, const be_model_row *rows,
                                 size_t count);

#endif
