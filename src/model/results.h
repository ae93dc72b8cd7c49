/* The contents of a results file: what was run, on what, and the raw samples. */
#ifndef BE_MODEL_RESULTS_H
#define BE_MODEL_RESULTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/activity.h"

typedef enum {
    BE_CASE_OK,
    BE_CASE_SKIPPED,
    BE_CASE_WRONG,
    BE_CASE_CRASHED,
    BE_CASE_TIMEOUT,
    BE_CASE_ERROR,
    BE_CASE_STATUS_COUNT
} be_case_status;

typedef enum {
    BE_PHASE_KERNEL,   /* one call, with the operands in place */
    BE_PHASE_TOTAL,    /* wall time for copy in, call and copy out */
    BE_PHASE_COPY_IN,  /* the first part of each total */
    BE_PHASE_COPY_OUT, /* its last part */
    BE_PHASE_LATENCY,  /* on the GPU, wall time for one call and the wait for it, without copies */
    BE_PHASE_COUNT
} be_phase;

extern const char *const be_case_status_names[BE_CASE_STATUS_COUNT];

/* One case. Text is never NULL. What does not apply is "", NAN or, for a count, 0. */
typedef struct {
    uint64_t id;   /* its place in the sweep, the same on every machine */
    uint32_t part; /* which environment it was measured in; above 0 only after a merge */
    const char *workload;
    bool own_workload;     /* a user's, whatever its name */
    const char *type;      /* of the elements: float, double, int32, uint8 and so on */
    const char *data;      /* a kind of input, or a file's path as it was typed: any text */
    const char *size;      /* 1000, or 35x79x19 */
    const char *variant;   /* a user's variant has any text as its name */
    const char *label;     /* the sweep's name for it in figures, or "" */
    const char *params;    /* block=16x16 UNROLL=4 */
    const char *device;    /* cpu, gpu */
    const char *backend;   /* openmp, openblas, cuda, offload, offload-llvm */
    const char *precision; /* fp32, fp64, tf32, fp16, bf16, exact */
    const char *unit;      /* fp32, tensor_tf32, tensor_fp16, tensor_split: see be_unit */
    const char *cache;     /* warm, cold */
    const char *transfers; /* pinned, pageable, staged, none; "" on the CPU */
    /* On the GPU, "events" (CUDA events, which leave out launch latency) or "wall" (the host's
     * clock around each call and a wait for the whole GPU); "" on the CPU, or if unknown. */
    const char *timing;
    /* GPU code that gets host memory and makes its own copies. Its kernel samples include them,
     * its total samples are the same numbers, and it has none for copy in or copy out. */
    bool host_operands;
    bool restored; /* operands that the call changes were restored before each, untimed */
    be_case_status status;
    const char *reason;
    uint32_t threads; /* on the CPU */
    /* On the CPU, the most threads seen to work in one call; 0 if not known. */
    uint32_t threads_seen;
    bool shared_card; /* another process was using the GPU during some trial */
    bool disturbed;   /* other work slowed the CPU in some trial, each time that it was taken */
    uint32_t trials;  /* finished; fewer than asked in a partial file */
    uint32_t batch;   /* most calls timed as one sample */
    bool tuned;       /* a finalist of `tune`, measured afresh after the others were stopped */
    double extent;    /* the geometric mean of the dimensions */
    bool square;      /* all dimensions are equal */
    double flops;
    double bytes; /* the least memory traffic of one call */
    /* The part of `bytes` that no right code can avoid, however clever; 0 if none is known. */
    double least_bytes;
    const char *item_name;  /* what the workload's own rate counts, such as "keys"; or "" */
    double items;           /* how many of them one call handles */
    double footprint_bytes; /* all operands */
    double error;           /* normwise, relative to the reference; the largest of the trials */
    double tolerance;       /* the sweep's own, as a share of the largest expected value */
    double floor_s;         /* an empty launch, timed in the same way */
    double joules;          /* per call */
    double clock_mhz;       /* the lowest seen while sampling */
    double probe_s;         /* the fixed probe beside a CPU trial; the slowest of the trials */
    const char *throttle;   /* why the GPU slowed its clock: power, thermal, hardware */
    uint32_t registers;     /* these three for a user's kernel */
    uint32_t shared_bytes;
    double occupancy; /* 0 to 1 */
    double setup_s;   /* the variant's set-up, which no other time includes; the trials' median */
    double setup_upload_bytes; /* what that set-up copies to the GPU; NAN if not known */
    double device_s; /* this and the next from a trace of one call: see be_trace_of_call */
    uint32_t launches;
    size_t first_activity, activity_count;
    /* Its samples, ordered by trial and then by phase. Only an `ok` case has any. */
    size_t first_sample;
    size_t sample_count;
} be_record;

typedef struct {
    double seconds;
    uint32_t row; /* of its case */
    uint16_t trial;
    uint8_t phase; /* a be_phase */
    uint8_t throttled;
} be_sample;

/* One fact about the machine or the build. docs/interfaces.md lists the keys. */
typedef struct {
    uint32_t part;
    const char *key;
    const char *value;
} be_fact;

/* A user's file that was compiled for the sweep. */
typedef struct {
    const char *name;
    const char *text;
} be_source;

/* The sweep's choice of figures: rows with one `figure` number make one figure, a row for each
 * chosen variant. A figure that leaves the choice open has one row whose variant is "". */
typedef struct {
    uint32_t figure;
    const char *kind;
    const char *title; /* these three may be "" */
    const char *variant;
    const char *label;
} be_figure_choice;

/* What the paper says of a speedup. Neighbouring rows with one name make one claim, and differ only
 * in the cases that they choose. */
typedef struct {
    const char *name;
    const char *variant;
    const char *over; /* a variant; "" for the fastest CPU case, the roofline or a fixed time */
    bool over_roofline;
    double over_s;                          /* that fixed time, or 0 */
    const char *transfers, *over_transfers; /* what each side's time includes; "" for no copies */
    const char *copy, *over_copy; /* "in" or "out" if a side is that copy alone; otherwise "" */
    double at_least, at_most;     /* one may be NAN */
    bool mean;                    /* it is about their geometric mean, not about each */
    const char *size, *type, *data, *cache; /* "" for any */
} be_claim_row;

typedef BE_LIST(be_claim_row) be_claim_rows;
typedef BE_LIST(be_fact) be_facts;
typedef BE_LIST(be_sample) be_samples;
typedef BE_LIST(be_source) be_sources;
typedef BE_LIST(be_figure_choice) be_figure_choices;

typedef struct {
    be_arena text;        /* for the strings that nothing else owns */
    const char *name;     /* the sweep file's name, without folder and ending */
    const char *title;    /* or "" */
    const char *sweep;    /* the sweep file's text */
    const char *baseline; /* a variant, or "" for the fastest CPU case at each size */
    double precision;     /* asked of each median, as a fraction */
    uint32_t trials;      /* asked of each case */
    bool partial;         /* the run was interrupted */
    uint32_t shard;       /* this file is shard `shard` of `shards`; a whole sweep is 0 of 1 */
    uint32_t shards;
    /* Measured by a version that wrote format 1, so that the types are inferred. A copy keeps it.
     */
    bool from_format_1;
    BE_LIST(be_record) cases; /* in order of id */
    be_samples samples;
    be_activities activities; /* in order of case */
    be_facts environment;
    be_sources sources;
    be_figure_choices figures;
    be_claim_rows claims;
} be_results;

/* Results with no case, and a record in which nothing applies. */
be_results be_results_empty(void);
be_record be_record_empty(void);
void be_results_free(be_results *results);

/* Neither `ok` nor `skipped`. */
bool be_case_failed(be_case_status status);

/* The value, or "" or NAN if there is none. */
const char *be_fact_text(const be_facts *facts, uint32_t part, const char *key);
double be_fact_number(const be_facts *facts, uint32_t part, const char *key);

#endif
