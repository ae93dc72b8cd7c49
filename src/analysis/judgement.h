/* Judges a sweep's claims from the 95% intervals of their speedups. */
#ifndef BE_ANALYSIS_JUDGEMENT_H
#define BE_ANALYSIS_JUDGEMENT_H

#include "analysis/analysis.h"

/* The worst news first. */
typedef enum { BE_CLAIM_FAILS, BE_CLAIM_UNDECIDED, BE_CLAIM_HOLDS } be_claim_verdict;

extern const char *const be_claim_verdict_names[BE_CLAIM_HOLDS + 1];

/* Why an interval alone could not settle a claim. */
typedef enum {
    BE_OBSTACLE_NONE,
    BE_OBSTACLE_NO_TIME,      /* of the variant */
    BE_OBSTACLE_NO_OVER_TIME, /* of the other side */
    BE_OBSTACLE_WRONG,        /* the culprit is another setting of either side */
    BE_OBSTACLE_IMPLAUSIBLE,
    BE_OBSTACLE_SLOWED,     /* the culprit is any case that might have stood for a side */
    BE_OBSTACLE_MACHINES,   /* a mean would be across unlike machines */
    BE_OBSTACLE_INCOMPLETE, /* a file is partial, or one shard */
    /* Of a claim about a study. */
    BE_OBSTACLE_UNLIKE_TERMS, /* its sweeps differ in its bounds, or in its number of workloads */
    BE_OBSTACLE_REPEATED,     /* two files are of one workload */
    BE_OBSTACLE_WORKLOADS     /* there are fewer or more than it says */
} be_obstacle;

/* A claim's two sides at one size. */
typedef struct {
    const be_analysis *analysis;
    const be_claim_row *row;
    const be_group *group;             /* NULL if the variant was not run there */
    const be_measured *variant, *over; /* each side's fastest case, or else one that has no time */
    be_estimate speedup;
    double at_least, at_most; /* the claim's, or what its slack allows */
    be_obstacle obstacle;
    const be_measured *culprit; /* the case that is the obstacle, or NULL */
    be_claim_verdict verdict;
} be_claim_point;

/* `group` may be NULL. */
be_claim_point be_claim_at(const be_analysis *analysis, const be_claim_row *row,
                           const be_group *group);
bool be_is_about(const be_claim_row *row, const be_group *group);

/* What the interval alone says. */
be_claim_verdict be_claim_verdict_of(const be_claim_point *point, be_estimate speedup);

/* The samples behind the point's two sides. */
void be_time_sides(const be_claim_point *point, be_phase_time sides[2]);

typedef struct {
    const be_claim_row *claim; /* its first row */
    be_claim_verdict verdict;
    be_obstacle obstacle;
    const be_claim_point *points; /* file by file */
    size_t point_count, file_count, without_interval;
    be_claim_point worst; /* the one with the worst news, and then the nearest to a bound */
    bool by_interval;     /* its interval makes it the worst, and another's speedup is worse */
    be_estimate speedup;  /* there; or the geometric mean, for a claim about that */
    /* For one that is undecided without an obstacle, about how many trials would decide it: above
     * BE_MOST_TRIALS_ADVISED if that many would not, and 0 if there is no telling. */
    size_t trials_to_decide;
    double setup_calls; /* the most that a lead of the variant needs at any of its points; or NAN */
} be_judgement;

typedef struct {
    be_judgement *items;
    size_t count;
} be_judgements;

/* NULL if none has that name. */
const be_judgement *be_judgement_named(be_judgements judgements, const char *name);

/* Those that are not about a study. `claims` need not be the file's own, and without an `analysis`
 * there are none. */
be_judgements be_judge_claims(be_arena *arena, const be_analysis *analysis,
                              const be_claim_rows *claims);

/* One results file, and what is claimed of it. */
typedef struct {
    const be_analysis *analysis; /* NULL if there is no such file */
    const be_claim_rows *claims;
} be_claimant;

/* Those about a study, each of which joins the claims of one name in all the files. Its speedup is
 * the geometric mean of the files' own means. */
be_judgements be_judge_studies(be_arena *arena, const be_claimant *files, size_t count);

#endif
