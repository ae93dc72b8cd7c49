/* Shares ranges among the back end's team. */
#include "worker/parallel.h"

#include <fenv.h>
#include <math.h>
#include <unistd.h>

#include "worker/backend.h"

/* Less work than this for each thread would not repay starting it. */
static const double OPERATIONS_PER_THREAD = 1 << 17;

const be_cpus *be_worker_cpus(void) {
    static be_cpus cpus;
    if (cpus.count == 0) {
        be_find_cpus(getppid(), &cpus);
    }
    return &cpus;
}

void be_thread_team(size_t count, be_task *task, void *context) {
    be_team_join(be_team_start(be_worker_cpus(), 0, count, task, context));
}

typedef struct {
    size_t count;
    void (*body)(void *, size_t, size_t);
    void *context;
} range;

static void run_block(void *context, size_t index, size_t count) {
    const range *whole = context;
    fenv_t variants_settings; /* these may be the variant's threads too */
    fegetenv(&variants_settings);
    fesetenv(FE_DFL_ENV);
    whole->body(whole->context, whole->count * index / count, whole->count * (index + 1) / count);
    fesetenv(&variants_settings);
}

void be_parallel_on(size_t threads, size_t count, void (*body)(void *, size_t, size_t),
                    void *context) {
    if (threads <= 1) {
        body(context, 0, count);
    } else {
        be_this_backend.team(threads, run_block, &(range){count, body, context});
    }
}

void be_parallel(size_t count, double cost, void (*body)(void *, size_t, size_t), void *context) {
    const double most = fmin((double)be_worker_cpus()->max_threads, (double)count);
    be_parallel_on((size_t)fmin(most, cost / OPERATIONS_PER_THREAD), count, body, context);
}
