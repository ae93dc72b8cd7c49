/* Preloaded, it notes each reading of the threads' counts in the file $TRACE. With $NO_COUNTS there
 * are none, as in some sandboxes. With $SLOW_HOST, everything takes four times as long. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
DIR *opendir(const char *path) {
    DIR *(*real)(const char *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "opendir");
    const char *trace = getenv("TRACE");
    FILE *file = trace != NULL && strcmp(path, "/proc/self/task/") == 0 ? fopen(trace, "a") : NULL;
    if (file != NULL) {
        fputs("read\n", file);
        fclose(file);
    }
    return file != NULL && getenv("NO_COUNTS") != NULL ? NULL : real(path);
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    static int (*real)(clockid_t, struct timespec *);
    static long factor;
    if (real == NULL) {
        factor = getenv("SLOW_HOST") != NULL ? 4 : 1;
        *(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");
    }
    const int failure = real(clock, time);
    if (clock == CLOCK_MONOTONIC) {
        time->tv_sec = factor * time->tv_sec + factor * time->tv_nsec / 1000000000;
        time->tv_nsec = factor * time->tv_nsec % 1000000000;
    }
    return failure;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
