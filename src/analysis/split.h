/* Where a GPU's speedup comes from. It is the ratio of the two machines' ceilings, times the ratio
 * of the shares of them that the two codes reach. */
#ifndef BE_ANALYSIS_SPLIT_H
#define BE_ANALYSIS_SPLIT_H

#include "analysis/measured.h"

typedef enum {
    BE_BOUND_MEMORY,
    BE_BOUND_FP32,
    BE_BOUND_FP64,
    BE_BOUND_TENSOR,
    BE_BOUND_TENSOR_FP64, /* for code in FP64 that passes the ordinary units' ceiling */
    BE_BOUND_COUNT
} be_bound;

extern const char *const be_bound_names[BE_BOUND_COUNT];

/* All but the first two say why a roofline does not describe the work. */
typedef enum {
    BE_SPLIT_NO_PAIR,
    BE_SPLIT_DONE,
    BE_SPLIT_OWN_COPIES,
    BE_SPLIT_NO_CEILING,
    BE_SPLIT_IN_CACHE, /* where memory would be the bound */
    BE_SPLIT_ABOVE_CEILING,
    BE_SPLIT_UNCOUNTED, /* its arithmetic has no ceiling, and nothing shows that memory binds */
    BE_SPLIT_STATUS_COUNT
} be_split_status;

typedef struct {
    be_bound bound;
    double share; /* of that ceiling */
} be_attainment;

/* Its estimates have values only if it is done. */
typedef struct {
    be_split_status status;
    be_attainment gpu, cpu;
    be_estimate speedup, ceilings, efficiency;
} be_split;

/* Either case may be NULL. Each ceiling is the highest of this hardware's measurements in
 * `analyses`, and the interval of `ceilings` spans them. There is none if they all share one. */
be_split be_split_of(const be_measured *gpu, const be_measured *cpu, const be_analysis *analyses,
                     size_t count);

#endif
