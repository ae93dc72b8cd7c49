/* Finds the CPUs that the process had before OpenMP bound its first thread. */
#include "lib/helpers.h"

#include <sched.h>

/* NULL in a program without OpenMP. */
int omp_get_proc_bind(void) __attribute__((weak));
int omp_get_num_places(void) __attribute__((weak));
int omp_get_place_num_procs(int place) __attribute__((weak));
void omp_get_place_proc_ids(int place, int *ids) __attribute__((weak));

static cpu_set_t cpus;

/* This is before LLVM's runtime binds, and before one that a later library brings. */
__attribute__((constructor)) static void note_first_cpus(void) {
    sched_getaffinity(0, sizeof cpus, &cpus);
}

/* gcc's runtime binds even earlier, as it is loaded. Its places are what it found. */
static void add_openmp_places(void) {
    const bool is_bound = omp_get_proc_bind != NULL && omp_get_proc_bind() != 0;
    for (int place = 0; is_bound && place < omp_get_num_places(); place++) {
        int ids[CPU_SETSIZE];
        const int count = omp_get_place_num_procs(place);
        if (count <= CPU_SETSIZE) {
            omp_get_place_proc_ids(place, ids);
            for (int i = 0; i < count; i++) {
                CPU_SET((size_t)ids[i], &cpus);
            }
        }
    }
}

size_t be_helper_cpu_count(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, add_openmp_places);
    return (size_t)CPU_COUNT(&cpus);
}

bool be_start_helper(pthread_t *thread, void *(*work)(void *), void *argument) {
    pthread_attr_t anywhere;
    pthread_attr_init(&anywhere);
    if (be_helper_cpu_count() > 0) { /* a machine may have more CPUs than a cpu_set_t */
        pthread_attr_setaffinity_np(&anywhere, sizeof cpus, &cpus);
    }
    const bool started = pthread_create(thread, &anywhere, work, argument) == 0;
    pthread_attr_destroy(&anywhere);
    return started;
}
