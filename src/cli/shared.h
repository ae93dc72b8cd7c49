/* Wiring that several commands share. */
#ifndef BE_CLI_SHARED_H
#define BE_CLI_SHARED_H

#include "run/environment.h"
#include "sweep/sweep.h"

/* What each sweep's results are called: its file's name, after its folder's if another has the
 * same. BE_INVALID if that does not tell them apart. */
be_status be_name_results(be_arena *arena, char *const *sweeps, size_t count, be_words *names);

/* For the whole of a sweep on this machine. */
be_sweep_context be_local_context(void);

/* The --device option's value; 0 if it is NULL. */
be_status be_device_option(const char *text, size_t *index);

#define BE_MACHINE_OPTION                                                                          \
    { "machine", 0, "NAME", "its name in tables and figures (its card and processor)" }
/* Checks that option's value, which may be NULL. */
be_status be_check_machine_name(const char *name);

/* Says how the cases ended. Fails if any case did, or if none was measured. */
be_status be_judge_results(const char *path, const be_results *results);
be_status be_judge_file(const char *path);
/* The failure of a study, once its sweeps' own have been printed. */
be_status be_fail_some_sweeps(be_status status, size_t failed, size_t count);

#endif
