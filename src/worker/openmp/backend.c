/* The back end for serial and OpenMP code, ours or a user's. The front end has set OMP_PLACES and
 * OMP_PROC_BIND, unless the user had. */
#include <dlfcn.h>
#include <omp.h>

#include "worker/cpu/cpu.h"
#include "worker/openmp/ceilings.h"

static be_status open_backend(int device_index, FILE *facts) {
    (void)device_index;
    omp_set_dynamic(0);
    fprintf(facts, "openmp=%d\n", _OPENMP);
    if (omp_get_proc_bind() == omp_proc_bind_false) {
        fputs("warning.binding=OMP_PROC_BIND is false, so OpenMP threads were not pinned.\n",
              facts);
    } else if (omp_get_num_procs() > 1 &&
               (omp_get_proc_bind() == 2 /* primary */ ||
                (omp_get_num_places() == 1 && omp_get_place_num_procs(0) == 1))) {
        fputs("warning.binding=OMP_PROC_BIND or OMP_PLACES put all OpenMP threads on one CPU, so "
              "speedups over them are too high.\n",
              facts);
    }
#ifndef __OPTIMIZE__
    fputs("warning.optimisation=The CPU code was built without optimisation (-O0), so speedups "
          "over it are too high.\n",
          facts);
#endif
    return BE_OK;
}

static void team(size_t count, be_task *task, void *context) {
#pragma omp parallel num_threads((int)count)
    task(context, (size_t)omp_get_thread_num(), (size_t)omp_get_num_threads());
}

/* Also wakes the threads, so that the next region does not pay for that. */
static be_status use_threads(size_t count) {
    omp_set_num_threads((int)count);
    int started = 0;
#pragma omp parallel reduction(+ : started)
    started++;
    if ((size_t)started != count) {
        return be_fail(BE_UNSUPPORTED, "OpenMP starts %d threads, not %zu; see OMP_THREAD_LIMIT",
                       started, count);
    }
    return BE_OK;
}

static void (*user_function)(void *const *operands, const size_t *dims);

static be_status run_user_function(const be_call *call) {
    user_function(call->operands, call->dims);
    return BE_OK;
}

static be_status load(const be_user_code *code, be_variant *variant, be_outcome *outcome) {
    (void)outcome;
    void *library = dlopen(code->path, RTLD_NOW);
    if (library == NULL || (*(void **)&user_function = dlsym(library, "be_entry")) == NULL) {
        return be_fail(BE_INVALID, "cannot load the compiled code: %s", dlerror());
    }
    *variant = (be_variant){.run = run_user_function};
    return BE_OK;
}

const be_backend be_this_backend = {
    .open = open_backend,
    .device = be_cpu_device,
    .team = team,
    .checksum = be_cpu_checksum,
    .flush_cache = be_cpu_flush_cache,
    .use_threads = use_threads,
    .load = load,
    .ceilings = be_cpu_ceilings,
};
