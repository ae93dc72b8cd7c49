/* Where each case stands: what it needs next, judged from the ledger alone, so that a resumed run
 * decides as the interrupted one would have. */
#ifndef BE_RUN_STANDING_H
#define BE_RUN_STANDING_H

#include "model/ledger.h"
#include "model/plan.h"

typedef enum {
    BE_NEEDS_SCREENING,
    BE_NEEDS_TRIAL, /* number history.count */
    BE_NEEDS_TRACE,
    BE_STOPPED, /* by `tune`, as clearly slower than another setting of its variant */
    BE_FINISHED
} be_need;

typedef struct {
    be_need need;
    be_history history;
    bool competes;       /* under `tune` */
    double best_probe_s; /* of its setting, in any undisturbed trial; or NAN */
} be_standing;

/* One for each of the plan's cases. The caller frees them. */
be_standing *be_find_standings(const be_plan *plan, const be_ledger *ledger);

bool be_is_unfinished(const be_standing *standing);

bool be_was_disturbed(const be_standing *standing, const be_trial *trial);
/* Whether it has so many undisturbed trials that the others can be left out. */
bool be_has_quiet_trials(const be_plan *plan, const be_standing *standing);

/* Whether a trace follows its trials. */
bool be_is_traced(const be_plan *plan, const be_case *which);

/* The trial that gives a case its status, or NULL if it has had none. */
const be_trial *be_deciding_trial(be_history history);

#endif
