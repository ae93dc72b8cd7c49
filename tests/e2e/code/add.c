/* Vector adds, right and wrong in many ways. A sweep picks one with `entry`. */
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void right(const float *a, const float *b, float *c, size_t n) {
    for (size_t i = 0; i < n; i++) {
        c[i] = a[i] + b[i];
    }
}

void has_nan(const float *a, const float *b, float *c, size_t n) {
    right(a, b, c, n);
    c[7] = c[9] = NAN;
}

void zeros(const float *a, const float *b, float *c, size_t n) {
    (void)a, (void)b;
    memset(c, 0, n * sizeof *c);
}

void nothing(const float *a, const float *b, const float *c, size_t n) {
    (void)a, (void)b, (void)c, (void)n;
}

void no_bounds(const float *a, const float *b, float *c, size_t n) {
    right(a, b, c, (n + 255) / 256 * 256);
}

void underruns(const float *a, const float *b, float *c, size_t n) {
    right(a - 1, b - 1, c - 1, n + 1);
}

void whole_blocks(const float *a, const float *b, float *c, size_t n) {
    right(a, b, c, n / 256 * 256);
}

void overwrites(const float *a, float *b, float *c, size_t n) {
    right(a, b, c, n);
    b[5] = 0;
}

void tires(const float *a, const float *b, float *c, size_t n) {
    static int calls;
    if (calls++ < 3) {
        right(a, b, c, n);
    }
}

void flickers(const float *a, const float *b, float *c, size_t n) {
    static int calls;
    right(a, b, c, n);
    c[0] += (float)(++calls % 3);
}

void accumulates(const float *a, const float *b, float *c, size_t n) {
    for (size_t i = 0; i < n; i++) {
        c[i] += a[i] + b[i];
    }
}

void null_write(const float *a, const float *b, float *c, size_t n) {
    volatile float *volatile nowhere = NULL;
    right(a, b, c, n);
    *nowhere = 0; /* NOLINT(clang-analyzer-core.NullDereference): on purpose */
}

void aborts(const float *a, const float *b, float *c, size_t n) {
    right(a, b, c, n);
    fputs("giving up\n", stderr);
    abort();
}

void exits(const float *a, const float *b, float *c, size_t n) {
    right(a, b, c, n);
    exit(0);
}

/* It also leaves a child, which must end with it. */
void hangs(const float *a, const float *b, float *c, size_t n) {
    right(a, b, c, n);
    fork();
    sleep(25);
}

void chatters(const float *a, const float *b, float *c, size_t n) {
    printf("%*s\n", 1 << 21, "words");
    right(a, b, c, n);
}

/* Right only on WANTED threads, each of them pinned to one CPU. */
#ifdef WANTED
void counts_threads(const float *a, const float *b, float *c, size_t n) {
    int pinned = 0;
#pragma omp parallel reduction(+ : pinned)
    {
        cpu_set_t cpus;
        sched_getaffinity(0, sizeof cpus, &cpus);
        pinned += CPU_COUNT(&cpus) == 1;
    }
    right(a, b, c, pinned == WANTED ? n : 0);
}
#endif

/* Notes each new process that calls it in the file $TRACE. */
void traced(const float *a, const float *b, float *c, size_t n) {
    static size_t noted;
    FILE *trace = noted != n ? fopen(getenv("TRACE"), "a") : NULL;
    if (trace != NULL) {
        fprintf(trace, "%d %zu\n", getpid(), n);
        fclose(trace);
    }
    noted = n;
    right(a, b, c, n);
}
