/* A sweep, expanded: every case to run, and how. */
#ifndef BE_MODEL_PLAN_H
#define BE_MODEL_PLAN_H

#include "model/layout.h"
#include "model/protocol.h"

enum { BE_MAX_CASES = 1000000, BE_MAX_DEFINES = 32, BE_MAX_THREADS = 4096, BE_MAX_SHARDS = 1000 };

typedef struct {
    const char **items;
    size_t count;
} be_words;

/* A file of the user's. */
typedef struct {
    const char *name;   /* as they wrote it */
    const char *folder; /* that it, and any path among its flags, is relative to */
} be_user_file;

/* A user's variant. */
typedef struct {
    be_user_file file;
    const char *entry;  /* "" for a file's only kernel */
    be_words args;      /* names of operands, dimensions and defines, or numbers */
    be_words grid;      /* expressions; none for one thread per output element */
    const char *shared; /* an expression */
    be_words flags;
    bool reads_output;
} be_own_code;

/* One item under `variants`. */
typedef struct {
    be_variant_info info;
    const char *label;
    const be_own_code *own; /* NULL for a built-in */
    size_t first_setting, setting_count;
    size_t least_square, greatest_square; /* of its sizes whose dimensions are all equal */
} be_entry;

typedef struct {
    const char *name, *value;
} be_define;

/* A user's variant compiled with one value for each define. Compiling fills in the second half. */
typedef struct {
    const be_entry *entry;
    const be_define *defines;
    size_t define_count;

    be_case_status status;
    const char *reason;
    const char *path, *symbol;
    const char *parameters; /* a kernel's, a letter each: p pointer, i, l integers, f, d reals */
} be_program;

/* An entry with one value for each parameter. */
typedef struct {
    const be_entry *entry;
    const char *params;             /* block=16x16 UNROLL=4 */
    be_value values[BE_MAX_PARAMS]; /* for a user's kernel, only the block */
    size_t threads;                 /* 0 on the GPU */
    size_t program;                 /* if the entry is the user's */
    const char *unfit;              /* why all its cases are skipped, or NULL */
    size_t first_alike;             /* the first setting with this name and these params */
} be_setting;

typedef struct {
    size_t dims[BE_MAX_DIMS];
} be_size;

typedef struct {
    uint64_t id; /* does not depend on the machine, as the list of cases does through `max` */
    size_t size, setting;
    bool cold;
    be_transfers transfers;
} be_case;

typedef struct {
    be_arena arena;
    const char *name, *text, *title, *baseline;
    const be_workload *workload;
    const char *workload_library; /* NULL for a built-in */
    uint64_t seed;
    double precision, max_time_s, timeout_s;
    size_t trials;
    bool caches[2]; /* warm, cold */
    bool transfers[BE_TRANSFERS_COUNT];
    bool energy, ceilings;
    double tune, refine; /* margins, as fractions; 0 for off */
    size_t shard, shards;
    BE_LIST(be_entry *) entries;
    BE_LIST(be_program) programs;
    BE_LIST(be_setting) settings;
    BE_LIST(be_size) sizes;
    BE_LIST(be_case) cases; /* in order of id, and so by size */
    be_figure_choices figures;
    be_sources sources;
    uint64_t compiled_hash; /* of everything that went into compiling the user's files */
} be_plan;

extern const char *const be_cache_names[2];
extern const char *const be_transfers_names[BE_TRANSFERS_COUNT];

/* No cases, and every setting at its default. */
be_plan be_plan_empty(void);
void be_plan_free(be_plan *plan);

const be_entry *be_case_entry(const be_plan *plan, const be_case *which);

/* 1000, or 35x79x19. */
const char *be_size_text(be_arena *arena, const be_workload *workload, const size_t *dims);
bool be_size_is_square(const be_workload *workload, const size_t *dims);

/* Writes a binding for each define whose value is a whole number, and returns how many. */
size_t be_bind_defines(const be_define *defines, size_t count, be_binding *bindings);

enum { BE_MAX_BINDINGS = BE_MAX_DIMS + BE_MAX_DEFINES + 3 };
/* What `grid` and `shared` may name: dimensions, defines, and block_x, block_y and block_z. */
be_scope be_launch_scope(const be_workload *workload, const size_t *dims, const be_program *program,
                         be_value block, be_binding bindings[BE_MAX_BINDINGS]);

/* The operands, then the dimensions. */
be_words be_default_args(be_arena *arena, const be_workload *workload);
/* Refuses a word that is not an operand, a dimension, one of `defines` or a number. */
be_status be_check_arg(const be_workload *workload, be_words defines, const char *word);
/* A user's variant is held to the precision of the workload's outputs unless it says otherwise. */
be_precision be_default_precision(const be_workload *workload);

/* A rough guess at one trial's wall time, with this many CPU threads. */
double be_estimate_trial_s(const be_plan *plan, const be_case *which, size_t threads);

#endif
