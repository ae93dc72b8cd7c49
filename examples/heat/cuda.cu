/* A thread for each cell. The plates stay on the GPU for all the steps. */
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "heat.h"

static void check(cudaError_t error) {
    if (error != cudaSuccess) {
        fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
        exit(1);
    }
}

__global__ void spread(const double *plate, double *next, size_t n) {
    const size_t row = 1 + blockIdx.y;
    const size_t column = 1 + blockIdx.x * BLOCK + threadIdx.x;
    if (column < n - 1) {
        next[row * n + column] = NEXT_HEAT(plate, row * n + column, n);
    }
}

void start(void) {
    check(cudaFree(nullptr));
}

double *solve(double *plate, double *, size_t n, size_t steps) {
    const size_t bytes = n * n * sizeof *plate;
    double *plates = nullptr;
    check(cudaMalloc(&plates, 2 * bytes));
    double *now = plates;
    double *next = plates + n * n;
    check(cudaMemcpy(now, plate, bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(next, now, bytes, cudaMemcpyDeviceToDevice));
    for (size_t step = 0; step < steps; step++) {
        spread<<<dim3((n - 2 + BLOCK - 1) / BLOCK, n - 2), BLOCK>>>(now, next, n);
        std::swap(now, next);
    }
    check(cudaGetLastError());
    check(cudaMemcpy(plate, now, bytes, cudaMemcpyDeviceToHost));
    check(cudaFree(plates));
    return plate;
}
