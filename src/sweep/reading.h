/* A sweep while it is read, and the readers that the tables of keys name. */
#ifndef BE_SWEEP_READING_H
#define BE_SWEEP_READING_H

#include "sweep/context.h"
#include "sweep/keys.h"
#include "sweep/values.h"

typedef enum {
    BE_AXIS_SHAPE,    /* a number, or 16x16 if the default is like that */
    BE_AXIS_THREADS,  /* a number or `max` */
    BE_AXIS_WORD,     /* one of the default's a|b|c */
    BE_AXIS_BLOCK,    /* a user's: expressions over the defines */
    BE_AXIS_COMPILER, /* one of a list; each has a draft of its own */
    BE_AXIS_DEFINE
} be_axis_kind;

enum { BE_MAX_AXES = BE_MAX_PARAMS + 1 + BE_MAX_DEFINES };

/* A parameter and the values that it is swept over. */
typedef struct {
    const char *name;
    be_axis_kind kind;
    const char *spec;      /* the default, as the variant states it */
    const be_node *values; /* NULL for the default */
} be_axis;

/* An item under `variants`. It is expanded only once its cases are known to be few enough. */
typedef struct {
    be_entry entry;
    be_own_code own;
    be_shell_command command;
    unsigned kinds; /* of be_code_kind: those that it may be, which in the end is one */
    const be_node *node;
    const be_node *sizes; /* its own, or the sweep's; NULL if all data are files */
    size_t compiler;      /* its place in their list */
    be_defines defines;   /* with the first value of each */
    /* The parameters in the variant's own order, any compiler, and then the defines. */
    be_axis axes[BE_MAX_AXES];
    size_t axis_count;
} be_draft;

typedef struct be_reading {
    be_plan *plan;
    const be_sweep_context *context;
    const char *folder; /* that paths are relative to */
    const be_node *root, *sizes;
    BE_LIST(be_draft *) drafts;
    be_draft *draft; /* the one at hand */
} be_reading;

/* That a path in this node is relative to. For `check`, some come from a sweep elsewhere. */
const char *be_folder_of(const be_reading *in, const be_node *node);

/* keys.c: `target` is what the rows' offsets are in, and `what` names the map in messages. */
be_status be_read_key(be_reading *in, const be_key *key, const be_node *value, void *target);
be_status be_read_keys(be_reading *in, const be_key *keys, const be_node *map, const char *what,
                       void *target);

typedef be_status be_key_reader(be_reading *in, const be_node *node);

/* problem.c: what is computed. */
be_key_reader be_read_workload, be_read_scalars, be_read_data;
/* Leaves `reals` as it is if the node is NULL. */
be_status be_read_types(const be_plan *plan, const be_node *node, bool reals[BE_REAL_COUNT]);

/* declared.c: a workload that is a map. */
be_key_reader be_read_declared_workload;
/* reference.c: once the plan has its settings. */
be_key_reader be_read_reference;

/* variants.c: adds a draft for one item. */
be_status be_read_variant(be_reading *in, const be_node *node);
be_words be_builtin_names(be_plan *plan);
/* The name in the plan's spelling, which the node may differ from in case. */
be_status be_read_variant_name(be_plan *plan, const be_node *node, const char *key,
                               const char **name);

/* own_files.c: what a user's variant is compiled from. */
be_key_reader be_read_source, be_read_compiler, be_read_libs, be_read_defines, be_read_constants;

/* own_code.c: what it is, and how it is called. */
be_key_reader be_read_entry, be_read_device, be_read_operands, be_read_threads, be_read_block,
    be_read_grid, be_read_precision;
be_status be_add_defines(be_draft *draft);
be_status be_finish_own_code(be_draft *draft);

/* command.c: a whole program. */
be_key_reader be_read_command, be_read_command_device, be_read_build, be_read_folder, be_read_uses,
    be_read_env, be_read_timer_key;
/* Text that may start with braces, which YAML takes for a map unless it is quoted. */
be_status be_read_shell_text(const be_node *node, const char *key, const char **text);
be_status be_read_pattern(const be_node *node, const char *key, size_t least_groups,
                          size_t most_groups, const char **pattern);

/* verify.c: once the plan has its cases and its reference. */
be_key_reader be_read_verify;

/* arguments.c */
be_key_reader be_read_args;
/* Refuses a name that this setting does not have, before anything runs. */
be_status be_check_expressions(const be_plan *plan, const be_draft *draft,
                               const be_setting *setting);

/* settings.c: one setting for every combination of values. */
be_status be_expand_settings(be_plan *plan, be_draft *draft, size_t max_threads);
double be_count_settings(const be_draft *draft);

/* cases.c: one case for every size of every setting, less repeats and other shards' sizes. */
be_status be_expand_drafts(const be_reading *in);

/* figures.c and claims.c: once the plan has its cases. */
be_key_reader be_read_figures, be_read_claims;

#endif
