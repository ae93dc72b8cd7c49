/* The stencil, with the rows shared among threads. */
#include <stddef.h>

void openmp(const float *restrict in, float *restrict out, size_t rows, size_t columns) {
    const size_t pitch = columns + 2;
#pragma omp parallel for
    for (size_t i = 0; i < rows; i++) {
        const float *above = in + i * pitch + 1;
        for (size_t j = 0; j < columns; j++) {
            out[i * columns + j] = 0.25F * (above[j] + above[j + pitch - 1] + above[j + pitch + 1] +
                                            above[j + 2 * pitch]);
        }
    }
}
