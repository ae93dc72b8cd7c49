/* Runs whatever the plan's cases still need. */
#ifndef BE_RUN_RUNNER_H
#define BE_RUN_RUNNER_H

#include "model/ledger.h"
#include "run/environment.h"
#include "run/hard_pass.h"
#include "run/progress.h"

typedef struct {
    const be_plan *plan;
    const be_environment *environment;
    be_workers *workers;
    be_ledger *ledger;
    /* Makes a trial safe, before it enters the ledger. A failure ends the run. */
    be_status (*keep)(void *context, const be_trial *trial);
    /* Shapes a size that is not the plan's, and compiles what a setting needs for it. */
    be_status (*prepare)(void *context, const be_setting *setting, be_size *size);
    void *context;
    be_progress *progress;
    be_work later;             /* of the sweeps that follow this one */
    be_hard_verdicts verdicts; /* the caller frees them */
    size_t failures_shown;
    be_status stoppage; /* of `prepare` */
} be_runner;

/* Returns early, with BE_OK, if be_interrupted(). */
be_status be_run_cases(be_runner *runner);

/* Adds what the plan still needs, but for the cases of absent back ends. */
void be_add_work_left(const be_plan *plan, const be_ledger *ledger,
                      const bool absent[BE_BACKEND_COUNT], be_work *work);

/* The results so far: every case that has a status. The caller frees them, before the plan and the
 * facts, whose text they share. */
be_results be_collect_results(const be_plan *plan, const be_facts *facts, const be_ledger *ledger);

#endif
