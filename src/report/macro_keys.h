/* Writes single macros, under keys that are paths. */
#ifndef BE_REPORT_MACRO_KEYS_H
#define BE_REPORT_MACRO_KEYS_H

#include <stdio.h>

#include "analysis/matches.h"

typedef struct {
    FILE *out;
    be_arena *arena;
    const char *key;
} be_macro_place;

be_macro_place be_macro_below(be_macro_place parent, const char *name);
/* "speedup-pinned". */
const char *be_macro_with_charge(be_arena *arena, const char *name, be_charge charge);

/* None of these defines what has no value. */
void be_define(be_macro_place parent, const char *name, const char *value);
void be_define_time(be_macro_place parent, const char *name, double seconds);
void be_define_estimate(be_macro_place parent, const char *name, be_estimate estimate);
/* Beside a number with transfers, what it leaves out. `entry` may be NULL. */
void be_define_upload(be_macro_place parent, const be_measured *entry, be_charge charge);

void be_define_overview(be_macro_place all, const be_overview *overview);

#endif
