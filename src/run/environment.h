/* What a reviewer asks about the machine, the build and the run. */
#ifndef BE_RUN_ENVIRONMENT_H
#define BE_RUN_ENVIRONMENT_H

#include "model/plan.h"
#include "run/workers.h"

typedef struct {
    be_arena arena;
    be_facts facts;
    /* For each back end that was tried: BE_CASE_OK, or BE_CASE_SKIPPED or a failure, with why. */
    be_case_status statuses[BE_BACKEND_COUNT];
    const char *reasons[BE_BACKEND_COUNT];
} be_environment;

/* The machine and the build. Comes before be_workers_create, to see the user's own OMP_ settings.
 */
be_environment be_environment_create(const char *machine /* its name, or NULL */);
void be_environment_free(be_environment *environment);

/* The first value for a key stands, and an empty one is left out. */
void be_environment_add(be_environment *environment, const char *key, const char *value);

/* Starts these back ends, to learn whether they work here and what they have. */
void be_environment_probe(be_environment *environment, be_workers *workers,
                          const bool wanted[BE_BACKEND_COUNT]);

/* be_compile_programs, for the card and the back ends that have been probed. */
be_status be_compile_for(const be_environment *environment, be_plan *plan, FILE *messages);

void be_print_warnings_among(FILE *out, const be_facts *facts);

/* What `max` means for it. Only the library that its worker loads knows; if the worker does not
 * start, the run will say so. */
size_t be_most_threads(be_backend_id backend, size_t max_threads);

/* The seed, what identifies the sweep, its inputs, sources and libraries, and warnings about its
 * settings. Says at once if the CPUs that it needs are busy. */
void be_environment_add_plan(be_environment *environment, const be_plan *plan);

/* A back end's answer, kept for the sweeps that follow soon. A zeroed one has none. */
typedef struct {
    const char *lines; /* in the arena of the environment that measured them */
    double until_s;
} be_ceilings;

/* The limits of the CPU and, if that was probed and works, of the GPU. Measures those that are not
 * `known`, or no longer fresh. */
void be_environment_add_ceilings(be_environment *environment, be_workers *workers,
                                 be_ceilings known[BE_BACKEND_COUNT]);

#endif
