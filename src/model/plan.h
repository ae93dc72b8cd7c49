/* A sweep, expanded: every case to run, and how. */
#ifndef BE_MODEL_PLAN_H
#define BE_MODEL_PLAN_H

#include "model/command.h"

enum { BE_MAX_CASES = 1000000, BE_MAX_THREADS = 4096, BE_MAX_SHARDS = 1000 };

/* One item under `variants`. */
typedef struct {
    be_variant_info info;
    const char *label;
    const be_own_code *own;          /* NULL for a built-in */
    const be_shell_command *command; /* NULL unless it is a whole program */
    double tolerance;          /* as a share of the largest expected value; NAN for the usual one */
    bool names_precision;      /* the sweep says `precision` */
    bool reals[BE_REAL_COUNT]; /* the types that it is to run in */
    bool caches[2];            /* warm, cold */
    bool transfers[BE_TRANSFERS_COUNT];
    size_t first_setting, setting_count;
    size_t least_square, greatest_square; /* of its sizes whose dimensions are all equal */
} be_entry;

/* An entry with one value for each parameter. */
typedef struct {
    const be_entry *entry;
    const char *params;             /* block=16x16 UNROLL=4 */
    be_value values[BE_MAX_PARAMS]; /* the parameters, without the defines */
    be_defines defines;             /* settings with the same values share their items */
    size_t threads;                 /* 0 on the GPU */
    const char *unfit;              /* why all its cases are skipped, or NULL */
    size_t first_alike;             /* the first setting with this name and these params */
} be_setting;

/* One item under `data`. */
typedef struct {
    const char *name; /* "" for a workload that has no kinds */
    size_t kind;
    const char *path;                           /* of a file or a folder; NULL for a kind */
    be_tree_version version;                    /* of all that is in it */
    double read_s;                              /* how long it took to read */
    size_t dims[BE_REAL_COUNT][BE_MAX_EXTENTS]; /* its size, in each of the plan's types */
} be_data_choice;

/* One size in one type, with one kind of data: the cases that may be compared. */
typedef struct {
    size_t dims[BE_MAX_EXTENTS];
    be_real_id real;
    size_t data;
    /* For inputs that are tried but never timed: a kind in place of `data`, perhaps with ties. */
    bool hard, ties;
    size_t hard_kind;
    size_t scalar_cuts[BE_MAX_SCALARS]; /* taken off whole-number scalars, which may count steps */
    /* Derived sizes are guesses until the workload has been asked, which may refuse the size. */
    bool shaped;
    be_case_status status;
    const char *reason;
} be_size;

typedef struct {
    uint64_t id; /* does not depend on the machine, as the list of cases does through `max` */
    size_t size, setting;
    bool cold;
    be_transfers transfers;
} be_case;

/* The workload, compiled for one type. */
typedef struct {
    const be_workload *descriptor;
    const char *library; /* NULL for a built-in */
    double scalars[BE_MAX_SCALARS];
} be_typed_workload;

typedef struct {
    be_arena arena;
    const char *name, *text, *title, *baseline;
    const char *reference;       /* the variant whose output is right, or "" */
    const be_setting *oracle;    /* for a workload that is `by_variant`; it need not have cases */
    be_verification verify;      /* of whole programs */
    const be_workload *workload; /* in float, for what the types share */
    be_typed_workload typed[BE_REAL_COUNT];
    bool reals[BE_REAL_COUNT];
    bool has_fixed_type; /* its operands are not BE_REAL */
    BE_LIST(be_data_choice) data;
    uint64_t seed;
    double precision, max_time_s, timeout_s;
    size_t trials, spare_trials;
    bool caches[2]; /* warm, cold */
    bool transfers[BE_TRANSFERS_COUNT];
    bool energy, ceilings, trace, counters;
    double tune, refine; /* margins, as fractions; 0 for off */
    size_t shard, shards;
    BE_LIST(be_entry *) entries;
    BE_LIST(be_setting) settings;
    BE_LIST(be_size) sizes;
    BE_LIST(be_case) cases; /* in order of id, and so by size */
    BE_LIST(be_program *) programs;
    void *program_tree;
    be_figure_choices figures;
    be_claim_rows claims;
    be_sources sources;
    uint64_t linked_hash;   /* of the user's other files, such as libraries */
    uint64_t compiled_hash; /* of everything that went into compiling the user's files */
} be_plan;

extern const char *const be_cache_names[2];
extern const char *const be_transfers_names[BE_TRANSFERS_COUNT];

/* With no cases. The defaults of its settings are in the table of a sweep's keys. */
be_plan be_plan_empty(void);
void be_plan_free(be_plan *plan);

const be_entry *be_case_entry(const be_plan *plan, const be_case *which);
const be_workload *be_size_workload(const be_plan *plan, const be_size *size);
/* Its data, with no path and no name if it is hard. */
be_data_choice be_size_data(const be_plan *plan, const be_size *size);
double be_size_scalar(const be_plan *plan, const be_size *size, size_t index);
bool be_has_own_workload(const be_plan *plan);
/* Its workload has no operands, no library and no work counts, and perhaps no dimensions. */
bool be_is_of_programs(const be_plan *plan);
/* A file gives its own size, unless a whole program reads it. */
bool be_data_has_size(const be_plan *plan, const be_data_choice *data);

/* As results name it: float or double, or the one type of a workload that has no choice. */
const char *be_type_name(const be_plan *plan, be_real_id real);
/* 1000, or 35x79x19. */
const char *be_size_text(be_arena *arena, const be_workload *workload, const size_t *dims);
/* The same, with the type and the data where the plan has several. */
const char *be_size_label(be_arena *arena, const be_plan *plan, const be_size *size);
bool be_size_is_square(const be_workload *workload, const size_t *dims);

/* Whether a variant can run in this size's type, and the precision that it is then held to. */
bool be_entry_has_type(const be_plan *plan, const be_entry *entry, const be_size *size);
be_precision be_entry_precision(const be_plan *plan, const be_entry *entry, const be_size *size);

/* Whether a user's code is told a dimension or a scalar, through its arguments or its constants. */
bool be_is_told(const be_own_code *own, const char *name);

enum { BE_MAX_BINDINGS = BE_MAX_EXTENTS + BE_MAX_SCALARS + BE_MAX_DEFINES + 4 };
/* What a user's expressions may name: extents, whole-number scalars, defines, real_bytes, and
 * block_x, block_y and block_z. */
be_scope be_expression_scope(const be_plan *plan, const be_setting *setting, const be_size *size,
                             be_binding bindings[BE_MAX_BINDINGS]);

/* A rough guess at one trial's wall time, with this many CPU threads. */
double be_estimate_trial_s(const be_plan *plan, const be_case *which, size_t threads);

#endif
