/* Finds code that lives on what an earlier call has left. Each is BE_WRONG if it does. */
#ifndef BE_WORKER_STALE_H
#define BE_WORKER_STALE_H

#include "worker/bench.h"

/* One call on outputs that are mostly right already, as the timed calls find them. It also counts
 * the threads that the call uses. */
be_status be_verify_no_shortcut(be_bench *bench);

/* One call on new values at the same addresses. If calls have been timed, it also asks whether they
 * did all of a call's work. The bench stays on those values. */
be_status be_verify_new_values(be_bench *bench);

#endif
