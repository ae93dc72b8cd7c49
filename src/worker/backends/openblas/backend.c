/* The back end for OpenBLAS. It has a process of its own, because OpenBLAS's threads run slower
 * beside an OpenMP pool, and drop to one under OpenMP's binding. */
#include <cblas.h>
#include <dlfcn.h>

#include "support/text.h"
#include "worker/operands/host_memory.h"
#include "worker/parallel.h"

/* Whether OpenBLAS chose kernels for narrower vectors than the processor has. */
static bool is_handicapped(const char *kernel) {
#ifdef __x86_64__
    static const char *const wide[] = {"SkylakeX", "Cooperlake", "SapphireRapids",
                                       "Haswell",  "Zen",        "Excavator"};
    enum { AVX512_KERNELS = 3 };
    const size_t found = be_find_name(kernel, wide, BE_COUNT(wide));
    if (__builtin_cpu_supports("avx512vl")) {
        return found >= AVX512_KERNELS;
    }
    return __builtin_cpu_supports("avx2") && found == BE_COUNT(wide);
#else
    return be_same_name(kernel, "generic") || be_same_name(kernel, "armv8");
#endif
}

static be_status open_backend(int device_index, FILE *facts) {
    (void)device_index;
    const char *kernel = openblas_get_corename();
    const int cpus = (int)be_worker_cpus()->max_threads;
    openblas_set_num_threads(cpus);
    fprintf(facts, "blas=%s\nblas_kernel=%s\nblas_threads=%d\n", openblas_get_config(), kernel,
            openblas_get_num_threads());
    if (openblas_get_num_threads() < cpus) {
        fprintf(facts,
                "warning.blas_threads=This build of OpenBLAS can use only %d of the %d CPU "
                "threads, so that is its `max`, and speedups over it may be too high.\n",
                openblas_get_num_threads(), cpus);
    }
    if (is_handicapped(kernel)) {
        fprintf(facts,
                "warning.blas=OpenBLAS ran its %s kernels, which are older than this processor, so "
                "speedups over it are too high. Unset or correct OPENBLAS_CORETYPE, or update "
                "OpenBLAS.\n",
                kernel);
    }
    return BE_OK;
}

static be_status use_threads(size_t count) {
    openblas_set_num_threads((int)count);
    if ((size_t)openblas_get_num_threads() != count) {
        return be_fail(BE_UNSUPPORTED, "this OpenBLAS runs %d threads, not %zu",
                       openblas_get_num_threads(), count);
    }
    /* Only the build with POSIX threads has this. An OpenMP build is pinned by OMP_PLACES. */
    int (*pin)(int thread, size_t size_bytes, cpu_set_t *cpus) = NULL;
    if (openblas_get_parallel() == OPENBLAS_THREAD) {
        *(void **)&pin = dlsym(RTLD_DEFAULT, "openblas_setaffinity");
    }
    for (size_t i = 0; pin != NULL && i < count; i++) { /* its last thread is the caller */
        cpu_set_t cpu = be_cpus_of_threads(be_worker_cpus(), (i + 1) % count, 1);
        pin((int)i, sizeof cpu, &cpu);
    }
    return BE_OK;
}

const be_backend be_this_backend = {
    .open = open_backend,
    .memory = &be_host_memory,
    .team = be_thread_team,
    .flush_cache = be_cpu_flush_cache,
    .use_threads = use_threads,
};
