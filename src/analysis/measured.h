/* What every step of an analysis shares: measured cases, the shapes that they are arranged in, and
 * their times under each charge. */
#ifndef BE_ANALYSIS_MEASURED_H
#define BE_ANALYSIS_MEASURED_H

#include "analysis/estimate.h"
#include "analysis/machine.h"

/* What a GPU is charged for. */
typedef enum {
    BE_ONE_CALL,     /* its launch and the wait for it, with the operands on the device */
    BE_KERNEL_ALONE, /* as when calls are queued, which hides their launches */
    BE_WITH_PINNED,
    BE_WITH_PAGEABLE,
    BE_WITH_STAGED,
    BE_WHOLE_PROCESS, /* of a program that has a timer of its own too */
    BE_CHARGE_COUNT
} be_charge;

/* "kernel alone", "with pinned transfers", and so on, for cases like `record`. */
const char *be_charge_name(const be_record *record, be_charge charge);
/* The value of `transfers` that each needs; "" for the first two, and a word of its own for the
 * last. */
extern const char *const be_charge_transfers[BE_CHARGE_COUNT];

bool be_has_copies(be_charge charge);
/* For a value of `transfers`; the kernel alone for one without copies. */
be_charge be_charge_of(const char *transfers);

typedef enum {
    BE_MARK_IMPRECISE,
    BE_MARK_ONE_TRIAL,
    BE_MARK_NEAR_FLOOR,
    BE_MARK_IN_CACHE,
    BE_MARK_ABOVE_ROOFLINE,
    BE_MARK_THROTTLED,
    BE_MARK_OWN_COPIES,
    BE_MARK_IMPRECISE_TOTAL,
    BE_MARK_TOLERANCE,
    BE_MARK_LARGE_ERROR,
    BE_MARK_THREADS_SEEN,
    BE_MARK_SHARED_CARD,
    BE_MARK_DISTURBED,
    BE_MARK_SETUP_UPLOADS,
    BE_MARK_TOO_UNCERTAIN,
    BE_MARK_IMPLAUSIBLE,
    BE_MARK_IMPOSSIBLE,
    BE_MARK_WRONG_ELSEWHERE,
    BE_MARK_UNVERIFIED,
    BE_MARK_COARSE_TIMER,
    BE_MARK_TIMER_OVER_WALL,
    BE_MARK_HIDDEN_COPY,
    BE_MARK_RESTS_ON_SETUP,
    BE_MARK_COUNT
} be_mark;

typedef struct {
    const char *name, *meaning;
    const char *detail; /* more for the manual, in Markdown; or NULL */
} be_mark_info;

extern const be_mark_info be_marks[BE_MARK_COUNT];

typedef struct be_group be_group;

/* One case. Only an `ok` one has any estimate, and one that is barred has only `reading`. */
typedef struct be_measured {
    const be_record *record;
    const char *label;      /* the sweep's for its variant, or else the variant's name */
    const char *shown_name; /* that name, or after be_use_labels the label */
    const be_machine *machine;
    const be_group *group;
    be_trace_rows traces;  /* its own, in the memory of the results */
    be_phase_time reading; /* what the clock said of a call, believable or not */
    be_estimate time, latency, total;
    double copy_in_s, copy_out_s;
    be_estimate speedup, speedup_latency, speedup_total; /* over group->baseline */
    be_estimate efficiency;  /* of its threads, against its variant with `fewest_threads` */
    uint32_t fewest_threads; /* 0 if it has no efficiency */
    double one_thread_s; /* a guess, where its threads hold it back and one was not tried; or NAN */
    double roofline;     /* the share of its bound that it reaches, or NAN */
    const struct be_measured
        *setup_rival; /* a case that it leads only after so many calls; or NULL */
    double setup_calls;
    bool marks[BE_MARK_COUNT];
    bool reduced;  /* computes in a lower precision than its type's */
    bool best;     /* its variant's fastest at this size */
    bool swept;    /* its variant has other parameter sets at this size */
    bool left_out; /* by be_pick_cases, for its size or its variant */
} be_measured;

typedef struct {
    be_measured **items;
    size_t count;
} be_entries;

/* The cases that may be compared: one scope, size and part. */
struct be_group {
    be_measured **entries; /* in the sweep's order */
    size_t count;
    const be_record *record; /* the first of them, for what they share */
    double work;             /* FLOPs, or bytes for a workload without any */
    bool on_axis;            /* one of the sizes that curves and break-even run along */
    bool left_out;           /* by be_pick_cases */
    /* The fastest that may lead, and what speedups are taken over. Each may be NULL. */
    const be_measured *best_cpu, *best_gpu, *baseline;
    const char *baseline_name; /* the analysis's */
};

/* One variant at one size. */
typedef struct {
    const be_group *group;
    be_measured **entries; /* every parameter set and transfer mode, whatever its status */
    size_t count;
    const be_measured *best[BE_CHARGE_COUNT]; /* NULL where none has a time */
    const be_measured *fault;                 /* if none has any, one that has failed; or NULL */
} be_point;

/* One variant at all its sizes. */
typedef struct be_series {
    const be_measured *first; /* for its name, device and precision */
    be_point *points;         /* in the order of the groups */
    size_t count;
    bool left_out;                 /* by be_pick_cases */
    const struct be_series *whole; /* if this is only its picked part; or NULL */
} be_series;

/* What a rate counts: the workload's own items if it has any, and otherwise bytes where there is at
 * most one FLOP for each. */
typedef enum { BE_RATE_OF_FLOPS, BE_RATE_OF_BYTES, BE_RATE_OF_ITEMS } be_rate_kind;

/* One workload, in one element type, on one kind of data, in one cache mode. */
typedef struct {
    const be_record *record; /* its first case, for those four */
    be_entries entries;      /* by group, and then in the sweep's order */
    be_group *groups;        /* by work */
    size_t group_count;
    be_series *series; /* in the sweep's order */
    size_t series_count;
    bool square_axis; /* the axis is the square sizes; otherwise it is all sizes */
    be_rate_kind rate;
    const char *rate_unit; /* per second and in billions, such as "GB/s" or "Gkeys/s" */
} be_case_scope;

typedef struct {
    be_arena arena;
    const be_results *results;
    be_machines machines;
    be_measured *entries; /* one for each case of `results`, in its order */
    size_t count;
    be_case_scope *scopes; /* by workload, warm before cold, and then in the sweep's order */
    size_t scope_count;
    const char *baseline; /* a variant, or "" for the fastest CPU case at each size */
    bool picks_sizes, picks_variants;
} be_analysis;

be_estimate be_charged_time(const be_measured *entry, be_charge charge);
/* Of a case that is some point's best for that charge. */
be_estimate be_charged_speedup(const be_measured *entry, be_charge charge);

/* The CPU threads that it ran on, as far as is known. */
uint32_t be_threads_used(const be_record *record);

/* Whichever has the shorter time, but an implausible one last; NULL if neither has one. Either may
 * be NULL. */
const be_measured *be_faster(const be_measured *a, const be_measured *b, be_charge charge);

/* The fastest of a variant at one size, with those parameters unless they are NULL; or NULL. */
const be_measured *be_fastest_named(const be_group *group, const char *variant, const char *params,
                                    be_charge charge);

#endif
