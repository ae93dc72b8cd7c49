/* What a run learns of how busy the machine is. */
#ifndef BE_RUN_PATIENCE_H
#define BE_RUN_PATIENCE_H

#include "model/order.h"

/* `setting` stands for all that bears on a probe's time: the kind of worker, whose code it runs,
 * and on how many threads. */
be_patience be_patience_for(uint64_t setting, double timeout_s);
void be_learn_from_trial(uint64_t setting, const be_outcome *outcome, double trial_s);

/* Says so if other processes keep taking the CPUs of that many threads. */
void be_warn_if_busy(size_t threads, double max_time_s);

#endif
