/* The keys of a sweep and of a variant. One row drives a key's reading, the suggestions for a
 * misspelt one, its option of `check`, and its line in the manual. */
#ifndef BE_SWEEP_KEYS_H
#define BE_SWEEP_KEYS_H

#include "support/text.h"
#include "sweep/yaml.h"

typedef enum {
    BE_CODE_BUILTIN = 1,
    BE_CODE_DESCRIPTOR = 2, /* a user's file with a BE_VARIANT */
    BE_CODE_CPU_FUNCTION = 4,
    BE_CODE_OFFLOAD_FUNCTION = 8,
    BE_CODE_CUDA_FUNCTION = 16,
    BE_CODE_KERNEL = 32,
    BE_CODE_CPU_COMMAND = 64,
    BE_CODE_GPU_COMMAND = 128
} be_code_kind;

/* The variants that have a key. */
typedef struct {
    unsigned kinds;    /* of be_code_kind */
    const char *words; /* to follow "it is for" */
} be_key_scope;

/* A value that is only stored, and the type of the field that it goes to. */
typedef enum {
    BE_KEY_TEXT,     /* const char *, which is "" without a value */
    BE_KEY_LINE,     /* be_words: a list, or one line as a shell would split it */
    BE_KEY_SWITCH,   /* bool */
    BE_KEY_WHOLE,    /* size_t, from `least` to `most` */
    BE_KEY_SECONDS,  /* double */
    BE_KEY_FRACTION, /* double */
    BE_KEY_CHOICES,  /* a bool for each of `choices` */
    BE_KEY_MAP       /* none: it has the keys `inner` */
} be_key_type;

/* How a key's value is written on the command line. */
typedef enum {
    BE_OPTION_TEXT,
    BE_OPTION_LIST,  /* with commas between the items */
    BE_OPTION_WORDS, /* from each time that it is given */
    BE_OPTION_PAIRS, /* NAME=VALUE, and again or with commas for more */
    BE_OPTION_SWITCH
} be_option_notation;

struct be_reading;

typedef struct be_key {
    const char *name;
    const char *help; /* plain text, with code in backticks */
    /* The default, if it has one: a value that is read as if it had been typed, or else words. */
    const char *preset, *otherwise;

    /* Either its own reader, which gets NULL if there is no value, or a type and a field. */
    be_status (*read)(struct be_reading *in, const be_node *value);
    be_key_type type;
    size_t offset; /* in be_plan for a sweep's key, and in be_draft for a variant's */
    size_t least, most;
    const char *const *choices;
    size_t choice_count;
    const struct be_key *inner;

    const be_key_scope *scope; /* NULL for a key that every sweep or variant has */
    bool identifies;           /* it is read first, as it tells what kind of code a variant is */

    /* It is an option of `check` if this has a `value` or is a switch. */
    struct {
        const char *value; /* what help calls it */
        be_option_notation notation;
        char letter;
        const char *otherwise; /* where `check` has a default of its own */
    } option;
} be_key;

/* Each ends with a row that has no name. Keys are read in the table's order, so a reader may use
 * what those above it have read. */
extern const be_key be_sweep_keys[], be_variant_keys[];

/* For people; "" if it has none. */
const char *be_key_default(const be_key *key);
bool be_key_is_option(const be_key *key);

#endif
