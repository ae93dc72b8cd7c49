/* A study at a glance: the same few comparisons for each workload, and what holds of them all. */
#ifndef BE_ANALYSIS_MATCHES_H
#define BE_ANALYSIS_MATCHES_H

#include "analysis/platforms.h"
#include "analysis/split.h"

/* Each is the speedup of its first side over its second. Only one lets the GPU use tensor cores. */
typedef enum {
    BE_GPU_OVER_PLAIN,
    BE_GPU_OVER_BEST,
    BE_COLD_OVER_BEST,
    BE_TENSOR_OVER_BEST,
    BE_PINNED_OVER_BEST, /* these three with that way of copying */
    BE_STAGED_OVER_BEST,
    BE_PAGEABLE_OVER_BEST,
    BE_OFFLOAD_OVER_CUDA,       /* both tuned, or both the user's own */
    BE_PLAIN_OFFLOAD_OVER_CUDA, /* the faster of the next two */
    BE_GCC_OFFLOAD_OVER_CUDA,
    BE_CLANG_OFFLOAD_OVER_CUDA,
    /* For a study without a GPU. */
    BE_PLAIN_OVER_SERIAL,
    BE_BEST_OVER_SERIAL,
    BE_COLD_OVER_SERIAL,
    BE_BEST_OVER_PLAIN,
    /* Of whole programs, by each clock: the GPU over the CPU, and offload over CUDA. */
    BE_GPU_BY_TIMER,
    BE_GPU_BY_PROCESS,
    BE_OFFLOAD_BY_TIMER,
    BE_OFFLOAD_BY_KERNELS,
    BE_OFFLOAD_BY_PROCESS,
    /* Without a GPU, the fastest other program over the baseline. */
    BE_CPU_BY_TIMER,
    BE_CPU_BY_PROCESS,
    BE_MATCH_COUNT
} be_match;

/* Each has a table of its own. */
typedef enum { BE_OF_DEVICES, BE_OF_TENSOR_CORES, BE_OF_COPIES, BE_OF_OFFLOAD } be_topic;

typedef struct {
    const char *key;             /* in macros */
    const char *column, *legend; /* NULL if only macros give it */
    be_charge charge;            /* of its first side */
    be_topic topic;
    bool is_aside; /* the headline leaves it out */
} be_match_info;

extern const be_match_info be_match_names[BE_MATCH_COUNT];

typedef struct {
    const be_measured *first, *second; /* both NULL if there is no such pair */
    be_estimate speedup;
    bool is_repeat; /* the plain loop is the best CPU code, so another match says the same */
} be_match_result;

/* One workload, at one size of one scope of one file; but offload may be at a size of its own. */
typedef struct {
    size_t file;
    const be_platform *platform;
    const be_case_scope *scope;
    const be_group *group;
    be_match_result matches[BE_MATCH_COUNT];
    const be_measured *gpu; /* the fastest without tensor cores; or NULL */
    be_split split, tensor_split;
    /* Under each charge with copies, the calls that repay them: with set-up, and without. */
    be_estimate calls[BE_CHARGE_COUNT], calls_for_copies[BE_CHARGE_COUNT];
} be_overview_row;

/* One that has no comparison yet. */
be_overview_row be_unmatched_row(const be_group *group);

/* A program's times are not those of a call, so the two never share a table or a mean. */
typedef enum { BE_OF_CALLS, BE_OF_PROGRAMS, BE_OVERVIEW_KINDS } be_overview_kind;

be_overview_kind be_overview_kind_of(const be_analysis *analysis);

/* One number over the rows that have it. An end of an interval is the same statistic of the rows'
 * own ends. Across machines there is only the count. */
typedef struct {
    size_t count;
    be_estimate mean, median, least, most; /* the mean is geometric */
    size_t least_row, most_row;
    be_estimate ones; /* how many rows have exactly 1, for a number of calls */
} be_overall;

typedef struct {
    be_overview_kind kind;
    be_platforms platforms; /* of all the files */
    be_overview_row *rows;
    size_t count;
    bool has_gpu;        /* otherwise it has only the comparisons for that */
    bool spans_machines; /* it then has no means */
    be_overall overall[BE_MATCH_COUNT];
    be_overall split_speedup, ceilings, efficiency;
    be_overall calls[BE_CHARGE_COUNT], calls_for_copies[BE_CHARGE_COUNT];
    be_overall threads, cores; /* of the best CPU code */
    const char **left_out;     /* the workloads that have no match */
    size_t left_out_count;
} be_overview;

/* For each workload, the first machine that allows a comparison. There, the largest picked size
 * that allows the most, in the newest file and its first scope that have such a size, and with a
 * warm cache if there is any. Of two runs of one sweep on one machine, the older never counts.
 * `plain` names the plain loop; where a file has no CPU variant of that name, its own baseline
 * serves. */
be_overview be_overview_of(be_arena *arena, be_overview_kind kind, const be_analysis *analyses,
                           size_t count, const char *plain);

/* Its last step. Until then, ratios keep their values however uncertain they are. */
void be_take_overall(be_overview *overview);

/* Whether it has a column: some row has it, and not just as a repeat. */
bool be_is_shown(const be_overview *overview, be_match which);

#endif
