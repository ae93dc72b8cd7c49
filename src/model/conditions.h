/* The facts that must agree if two runs' times are to stand side by side. `--resume`, `merge` and
 * `compare` all go by this one list. */
#ifndef BE_MODEL_CONDITIONS_H
#define BE_MODEL_CONDITIONS_H

#include "model/results.h"
#include "support/text.h"

typedef enum {
    BE_CONDITION_INPUT,    /* what is measured: runs that differ in it are never joined */
    BE_CONDITION_SHARD,    /* which part of it */
    BE_CONDITION_HARDWARE, /* the machine */
    BE_CONDITION_SETTING,  /* variables of the environment, so that absence is a value too */
    BE_CONDITION_OPTIONAL, /* not every run records it, such as a library that it does not need */
    BE_CONDITION_COMPILED  /* also changes with the files' folder, so it serves only `--resume` */
} be_condition_kind;

typedef struct {
    const char *key;
    const char *name; /* "the driver" */
    be_condition_kind kind;
    bool is_hash;       /* its value tells a reader nothing */
    const char *plural; /* of an input: "builds of breakeven" */
} be_condition;

typedef struct {
    be_condition *items;
    size_t count;
} be_conditions;

/* The list, with a row for each variant whose compiler is among `facts`. */
be_conditions be_conditions_of(be_arena *arena, const be_facts *facts);

/* Whether two values, either of which may be "" for none, show that the condition differed. */
bool be_condition_differs(const be_condition *condition, const char *a, const char *b);

#endif
