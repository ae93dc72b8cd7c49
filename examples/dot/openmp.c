/* The dot product as an OpenMP reduction. */
#include <stddef.h>

void openmp(const double *x, const double *y, double *result, size_t n) {
    double sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (size_t i = 0; i < n; i++) {
        sum += x[i] * y[i];
    }
    *result = sum;
}
