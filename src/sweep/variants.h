/* The items under `variants`: read first, and expanded only once they are known to be few enough.
 */
#ifndef BE_SWEEP_VARIANTS_H
#define BE_SWEEP_VARIANTS_H

#include "sweep/values.h"

typedef enum {
    BE_AXIS_SHAPE,   /* a number, or 16x16 if the default is like that */
    BE_AXIS_THREADS, /* a number or `max` */
    BE_AXIS_WORD,    /* one of the default's a|b|c */
    BE_AXIS_BLOCK,   /* a user's: expressions over the defines */
    BE_AXIS_DEFINE
} be_axis_kind;

/* A parameter and the values that it is swept over. */
typedef struct {
    const char *name;
    be_axis_kind kind;
    const char *spec;      /* the default, as the variant states it */
    const be_node *values; /* NULL for the default */
} be_axis;

typedef struct {
    be_entry *entry;
    const be_node *node;  /* for messages */
    const be_node *sizes; /* its own, or the sweep's */
    be_axis *axes;        /* a built-in's in its own order; a user's defines come last */
    size_t axis_count;
} be_draft;

/* variants.c */
be_status be_draft_variant(be_plan *plan, const be_node *node, const char *folder, be_draft *draft);
void be_draft_builtin(be_plan *plan, const be_variant_info *info, be_draft *draft);
/* own_code.c */
be_status be_draft_own_code(be_plan *plan, const be_node *node, const char *folder,
                            be_draft *draft);

/* settings.c: one setting for every combination of values. */
double be_count_settings(const be_draft *draft);
be_status be_expand_settings(be_plan *plan, const be_draft *draft, size_t max_threads);

/* cases.c: one case for every size of every setting, less repeats and other shards' sizes. */
double be_cases_per_setting(const be_plan *plan, const be_entry *entry);
void be_expand_cases(be_plan *plan, const be_draft *drafts, size_t count);

/* The name in the plan's spelling, which the node may differ from in case. */
be_status be_read_variant_name(be_plan *plan, const be_node *node, const char *key,
                               const char **name);
/* figures.c */
be_status be_read_figures(be_plan *plan, const be_node *figures);

#endif
