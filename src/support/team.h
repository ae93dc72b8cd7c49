/* Teams of pinned POSIX threads that end with their task. */
#ifndef BE_SUPPORT_TEAM_H
#define BE_SUPPORT_TEAM_H

#include "support/machine.h"

/* Work for thread `index` of `count`. */
typedef void be_task(void *context, size_t index, size_t count);

typedef struct {
    struct be_member *members;
    size_t count;
} be_team;

/* Starts threads `first` to `count - 1`, each on its own of the CPUs. */
be_team be_team_start(const be_cpus *cpus, size_t first, size_t count, be_task *task,
                      void *context);

/* Waits for them, and does the work of any that could not be started. */
void be_team_join(be_team team);

#endif
