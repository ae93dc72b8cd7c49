/* One thread. */
#include "heat.h"

void start(void) {}

double *solve(double *plate, double *spare, size_t n, size_t steps) {
    for (size_t step = 0; step < steps; step++) {
        for (size_t row = 1; row < n - 1; row++) {
            for (size_t column = 1; column < n - 1; column++) {
                spare[row * n + column] = NEXT_HEAT(plate, row * n + column, n);
            }
        }
        double *const newest = spare;
        spare = plate;
        plate = newest;
    }
    return plate;
}
