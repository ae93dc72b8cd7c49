/* The different machines among several files, each with a name of its own. */
#ifndef BE_ANALYSIS_PLATFORMS_H
#define BE_ANALYSIS_PLATFORMS_H

#include "analysis/analysis.h"

/* The files, or parts of files, that agree in their hardware and in what `--machine` called it. */
typedef struct {
    const be_machine *machine; /* the first of them */
    const char *name;
} be_platform;

typedef struct {
    be_platform *items; /* in the order of the files */
    size_t count;
} be_platforms;

/* A sweep without GPU cases records no card. It belongs to the platform that has its processor,
 * unless several have. */
be_platforms be_platforms_of(be_arena *arena, const be_analysis *analyses, size_t count);

/* For a machine of those files. */
const be_platform *be_platform_of(const be_platforms *platforms, const be_machine *machine);

/* Whether another of those files is a later run of its sweep on its machine. */
bool be_was_run_again(const be_platforms *platforms, const be_analysis *run,
                      const be_analysis *analyses, size_t count);

#endif
