/* How a variant fares over many shapes, against a library or against the baseline. */
#ifndef BE_ANALYSIS_RIVALS_H
#define BE_ANALYSIS_RIVALS_H

#include "analysis/measured.h"

/* Whether a device's variants are to be set against its fastest library. They are if it has both a
 * library and other code, unless a baseline was named that runs on it. */
bool be_library_is_rival(const be_case_scope *scope, bool on_gpu);

typedef struct {
    const be_measured *entry, *rival;
    be_estimate speedup;
} be_duel;

typedef struct {
    be_duel *duels; /* one for each shape at which both have a time, the worst first */
    size_t count;
    be_estimate mean;    /* geometric, and with those that are too uncertain to give */
    size_t wins, losses; /* the whole interval is above 1, or below */
} be_ranking;

/* Against the fastest library on its device at each shape, or else against the baseline. It is
 * empty for code that is always its own rival. */
be_ranking be_rank_shapes(be_arena *arena, const be_series *series, be_charge charge,
                          bool over_library);

#endif
