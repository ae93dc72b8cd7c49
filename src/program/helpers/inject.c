/* The library that CUDA's driver loads into a program through CUDA_INJECTION64_PATH. It runs the
 * workers' tracer there, and writes what that saw when the process exits. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "program/helpers/messages.h"
#include "worker/backends/gpu/gpu.h"

#ifdef BE_WITH_CUPTI
#include <cuda.h>

static char path[PATH_MAX];
static pid_t traced; /* a fork of it inherits the handler, but not CUDA */

int be_cuda_major_version(void) {
    return CUDA_VERSION / 1000;
}

static void write_trace(void) {
    FILE *file = getpid() == traced ? fopen(path, "we") : NULL;
    if (file == NULL) {
        return;
    }
    const be_timed_activities seen = be_cupti_tracer.collect();
    for (size_t i = 0; i < seen.count; i++) {
        char *name = be_cupti_tracer.name_of(seen.items[i].symbol);
        fwrite(&seen.items[i], sizeof *seen.items, 1, file);
        fwrite(name, strlen(name) + 1, 1, file);
        free(name);
    }
    free(seen.items);
    char finished[PATH_MAX];
    snprintf(finished, sizeof finished, "%.*s", (int)(strlen(path) - strlen(BE_UNFINISHED_ENDING)),
             path);
    const bool is_whole = !ferror(file);
    if (fclose(file) == 0 && is_whole) {
        rename(path, finished);
    } else if ((file = fopen(path, "we")) != NULL) {
        fputs("its trace could not be written", file);
        fclose(file);
    }
}

__attribute__((visibility("default"))) int InitializeInjection(void);

int InitializeInjection(void) {
    const char *folder = getenv(BE_TRACE_VARIABLE);
    if (folder == NULL || traced != 0) {
        return 1;
    }
    traced = getpid();
    snprintf(path, sizeof path, "%s/XXXXXX" BE_UNFINISHED_ENDING, folder);
    const int file = mkstemps(path, strlen(BE_UNFINISHED_ENDING));
    if (file < 0) {
        return 1;
    }
    if (be_cupti_tracer.start() == BE_OK && be_cupti_trace_memory() == BE_OK) {
        atexit(write_trace);
    } else {
        dprintf(file, "%s", be_last_error());
    }
    close(file);
    return 1;
}

#endif
