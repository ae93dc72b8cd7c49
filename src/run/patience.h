/* What a run learns of how busy the machine is. */
#ifndef BE_RUN_PATIENCE_H
#define BE_RUN_PATIENCE_H

#include "model/order.h"

/* A variant's idle threads may spin on a core's other hardware thread, where they take less of it
 * than the probe's would. So a probe in such company sets the best for that company alone. */
typedef struct {
    size_t threads;
    uint64_t company; /* 0 for none */
} be_probe_setting;

be_patience be_patience_for(be_probe_setting setting, double timeout_s);
void be_learn_from_trial(be_probe_setting setting, const be_outcome *outcome, double trial_s);

/* Says so if other processes keep taking the CPUs of that many threads. */
void be_warn_if_busy(size_t threads, double max_time_s);

#endif
