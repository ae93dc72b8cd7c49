/* Preloaded, it shows each process a machine of 200 MiB in which that process is alone. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
FILE *fopen(const char *path, const char *mode) {
    static char text[128];
    FILE *(*real)(const char *, const char *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "fopen");
    if (strcmp(path, "/proc/meminfo") != 0) {
        return real(path, mode);
    }
    FILE *pages = real("/proc/self/statm", "r");
    const char *line = fgets(text, sizeof text, pages);
    fclose(pages);
    const long used_kib = strtol(strchr(line, ' '), NULL, 10) * (getpagesize() >> 10);
    snprintf(text, sizeof text, "MemAvailable: %ld kB\n", (200L << 10) - used_kib);
    return fmemopen(text, strlen(text), "r");
}
