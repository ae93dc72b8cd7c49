/* A whole program as the sweep gives it, and how its output is judged. */
#ifndef BE_MODEL_COMMAND_H
#define BE_MODEL_COMMAND_H

#include "model/own_code.h"

/* Which matches of a timer's pattern count. */
typedef enum { BE_PICK_FIRST, BE_PICK_LAST, BE_PICK_SUM, BE_PICK_ONLY } be_pick;

typedef struct {
    const char *match; /* NULL if the program has no timer of its own */
    double unit_s;
    be_pick pick;
} be_own_timer;

typedef struct {
    const char *line, *build; /* shell lines with braces; the second may be "" */
    const char *folder;       /* absolute, without links */
    be_words uses;            /* likewise: what the build needs from outside it */
    be_defines env;
    be_own_timer timer;
} be_shell_command;

/* The sweep's `verify`. */
typedef struct {
    bool is_none;
    be_words expect, reject, values;
    const char *file; /* with braces; or "" */
    bool is_binary;   /* the file holds elements of `type`, and not text */
    be_type type;
    double tolerance, absolute;
} be_verification;

bool be_needs_reference(const be_verification *verify);

typedef enum { BE_AS_THEY_ARE, BE_FOR_SHELL } be_quoting;

/* `text` with the value of each {name}. For a shell, a value stays within one word whatever quotes
 * stand around it. BE_INVALID for a name that has no value. */
be_status be_fill_braces(be_arena *arena, const char *text, be_defines values, be_quoting quoting,
                         const char **filled);

/* Whether one of its lines or variables has {name}. */
bool be_command_takes(const be_shell_command *command, const char *name);

#endif
