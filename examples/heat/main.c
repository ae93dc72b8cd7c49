/* heat N STEPS: prints how long the solver took, and a checksum of its result. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "heat.h"

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

int main(int count, char **words) {
    const size_t n = count == 3 ? strtoul(words[1], NULL, 10) : 0;
    const size_t steps = count == 3 ? strtoul(words[2], NULL, 10) : 0;
    double *plates = n >= 3 && n <= 1000000 ? malloc(2 * n * n * sizeof *plates) : NULL;
    if (plates == NULL) {
        fputs("usage: heat N STEPS, where N is 3 or more, and two plates fit the memory\n", stderr);
        return 2;
    }
    for (size_t i = 0; i < n * n; i++) {
        plates[i] = plates[n * n + i] = (double)(i * i % 1009);
    }
    start();
    const double start_ms = now_ms();
    const double *result = solve(plates, plates + n * n, n, steps);
    printf("solve: %.6f ms\n", now_ms() - start_ms);

    /* A plain sum would hardly change as the heat spreads. */
    double checksum = 0;
    for (size_t i = 0; i < n * n; i++) {
        checksum += result[i] * result[i] * (double)(1 + i % 7);
    }
    printf("checksum: %.15e\n", checksum);
    free(plates);
    return 0;
}
