/* One worker process, and the messages to and from it. */
#ifndef BE_RUN_CHANNEL_H
#define BE_RUN_CHANNEL_H

#include "model/order.h"
#include "run/workers.h"

enum { NO_TENANT, BUILT_IN_TENANT };

/* `settings` and `argv` end with NULL. `cpus` is NULL for all of ours. */
be_status be_worker_launch(be_worker *worker, be_words settings, be_words argv,
                           const cpu_set_t *cpus);

/* If no reply comes, these end the worker, and make one that says why. */
void be_worker_await(const be_workers *workers, be_worker *worker, double timeout_s,
                     be_reply *reply);
void be_worker_exchange(const be_workers *workers, be_worker *worker, const be_order *order,
                        be_reply *reply);

/* Ends it and whatever it started, and returns how it ended. */
int be_worker_stop(be_worker *worker);

#endif
