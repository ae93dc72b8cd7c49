/* The contents of a results file: what was run, on what, and the raw samples.
 * model/columns.c says what each stored member means. */
#ifndef BE_MODEL_RESULTS_H
#define BE_MODEL_RESULTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/trace.h"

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

/* How a case's value follows from those of its trials. */
typedef enum { BE_LEAST, BE_MOST, BE_MEAN, BE_MEDIAN } be_fold;

/* One case. Text is never NULL. What does not apply is "", NAN or, for a count, 0. */
typedef struct {
#define COLUMN(type, name, ...) type name;
#define MEASURED(name, ...) double name;
#include "model/case_columns.def"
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

/* The sweep's choice of figures, a row for each chosen variant. */
typedef struct {
    uint32_t figure;
    const char *kind, *title, *variant, *label;
} be_figure_choice;

/* What the paper says of a speedup. Neighbouring rows with one name make one claim, and differ only
 * in the cases that they choose. */
typedef struct {
    const char *name, *variant;
    const char *over; /* a variant; "" for the fastest CPU case, the roofline or a fixed time */
    bool over_roofline, mean;
    uint32_t study; /* how many workloads' sweeps make it together; 0 for one sweep's own */
    double over_s, at_least, at_most, slack_s;
    const char *transfers, *over_transfers, *copy, *over_copy;
    const char *size, *type, *data, *cache;
} be_claim_row;

typedef BE_LIST(be_claim_row) be_claim_rows;
typedef BE_LIST(be_fact) be_facts;
typedef BE_LIST(be_sample) be_samples;
typedef BE_LIST(be_source) be_sources;
typedef BE_LIST(be_figure_choice) be_figure_choices;

typedef struct {
    be_arena text;     /* for the strings that nothing else owns */
    const char *sweep; /* the sweep file's text */
    const char *name, *title, *baseline, *phases;
    double precision;
    uint32_t format_version, trials, shard, shards;
    bool partial;
    BE_LIST(be_record) cases; /* in order of id */
    be_samples samples;
    be_trace_rows traces;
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
