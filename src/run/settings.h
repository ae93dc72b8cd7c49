/* The environment variables that bear on a measurement. */
#ifndef BE_RUN_SETTINGS_H
#define BE_RUN_SETTINGS_H

#include "breakeven_variant.h"
#include "support/machine.h"
#include "support/text.h"

/* Sets what every worker is to inherit, where the user has not: OpenMP's binding and stacks, and
 * the allocator's thresholds. Returns whether the binding lets n threads have our first n CPUs. */
bool be_set_defaults(void);

/* What a worker gets besides our own environment: NAME=value, or NAME alone to go without it. */
be_words be_worker_settings(be_arena *arena, be_backend_id backend);

/* Those that are set and have one of the prefixes, as NAME=value in order, with spaces between.
 * Thread counts are left out, as each case sets its own, and so are the ignored ones. */
const char *be_settings_in_force(be_arena *arena, be_words prefixes);

/* Those that are set and that no worker gets, as they would make a case's labels untrue. */
const char *be_settings_ignored(be_arena *arena);

#endif
