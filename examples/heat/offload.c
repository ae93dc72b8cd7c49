/* The plates stay on the GPU for all the steps. */
#include "heat.h"

void start(void) {
#pragma omp target
    {}
}

double *solve(double *plate, double *spare, size_t n, size_t steps) {
#pragma omp target enter data map(to : plate [0:n * n], spare [0:n * n])
    for (size_t step = 0; step < steps; step++) {
#pragma omp target teams distribute parallel for simd collapse(2)
        for (size_t row = 1; row < n - 1; row++) {
            for (size_t column = 1; column < n - 1; column++) {
                spare[row * n + column] = NEXT_HEAT(plate, row * n + column, n);
            }
        }
        double *const newest = spare;
        spare = plate;
        plate = newest;
    }
#pragma omp target exit data map(from : plate [0:n * n]) map(release : spare [0:n * n])
    return plate;
}
