/* Ways to start threads, and to use the heap and the stack. All add two vectors, and note what they
 * meet in the file $TRACE. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define VARIANT(name)                                                                              \
    static void body_of_##name(void);                                                              \
    void name(const float *a, const float *b, float *c, size_t n) {                                \
        body_of_##name();                                                                          \
        for (size_t i = 0; i < n; i++) {                                                           \
            c[i] = a[i] + b[i];                                                                    \
        }                                                                                          \
    }                                                                                              \
    static void body_of_##name(void)

static void note(const char *what, long number) {
    const char *path = getenv("TRACE");
    FILE *trace = path != NULL ? fopen(path, "a") : NULL;
    if (trace != NULL) {
        fprintf(trace, "%s %ld\n", what, number);
        fclose(trace);
    }
}

static void *note_cpus(void *unused) {
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &cpus)) {
            note("cpu", (long)cpu);
        }
    }
    return unused;
}

/* Threads that have just ended may linger for a moment. */
static void note_if_alone(void) {
    struct stat tasks;
    for (int tries = 0; stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3; tries++) {
        if (tries == 300) {
            note("company", 1);
            return;
        }
        usleep(1000);
    }
    note("company", 0);
}

VARIANT(plain) {
#pragma omp parallel
    note_cpus(NULL);
}

VARIANT(asks_for_three) {
#pragma omp parallel num_threads(3)
    note_cpus(NULL);
}

VARIANT(nested) {
    omp_set_max_active_levels(2);
#pragma omp parallel
#pragma omp parallel num_threads(2)
    note_cpus(NULL);
}

#ifdef WITH_TARGET
VARIANT(target) {
    note_if_alone();
    for (int region = 0; region < 2; region++) {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < 16; i++) {
            note_cpus(NULL);
        }
    }
}
#endif

#ifdef WITH_PTHREADS
VARIANT(pthreads) {
    note_if_alone();
    const int count = omp_get_max_threads();
    pthread_t threads[count];
    for (int phase = 0; phase < 2; phase++) {
        for (int i = 0; i < count; i++) {
            pthread_create(&threads[i], NULL, note_cpus, NULL);
        }
        for (int i = 0; i < count; i++) {
            pthread_join(threads[i], NULL);
        }
    }
}
#endif

static void touch(char *memory, size_t size_bytes) {
    memset(memory, 1, size_bytes);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

VARIANT(temporaries) {
    struct rusage before, after;
    getrusage(RUSAGE_THREAD, &before);
    char *blocks[] = {malloc(1 << 20), malloc(1 << 20)};
    touch(blocks[0], 1 << 20);
    touch(blocks[1], 1 << 20);
    free(blocks[1]);
    free(blocks[0]);
    getrusage(RUSAGE_THREAD, &after);
    note("faults", after.ru_minflt - before.ru_minflt);
}

#ifdef STACK_MIB
/* On the last thread, which with one thread is the main one. */
VARIANT(local_array) {
#pragma omp parallel
    if (omp_get_thread_num() == omp_get_num_threads() - 1) {
        volatile size_t size_bytes = (size_t)STACK_MIB << 20;
        char array[size_bytes];
        touch(array, size_bytes);
    }
}
#endif

VARIANT(null_write) {
#pragma omp parallel
    if (omp_get_thread_num() == omp_get_num_threads() - 1) {
        volatile char *volatile nowhere = NULL;
        *nowhere = 1; /* NOLINT(clang-analyzer-core.NullDereference): on purpose */
    }
}
