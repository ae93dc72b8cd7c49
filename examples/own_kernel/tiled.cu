// A tiled matmul as a tutorial would have it: a template, int dimensions and a main of its own.
#include <cstdio>

#ifndef TILE
#define TILE 16
#endif

template <int T>
__global__ void tiled(const float *a, const float *b, float *c, int m, int n, int k) {
    static_assert(T * T <= 1024, "a block has at most 1024 threads");
    __shared__ float a_tile[T][T], b_tile[T][T];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * T + y, column = blockIdx.x * T + x;
    float sum = 0;
    for (int start = 0; start < k; start += T) {
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
        __syncthreads();
        for (int p = 0; p < T; p++) {
            sum += a_tile[y][p] * b_tile[p][x];
        }
        __syncthreads();
    }
    if (row < m && column < n) {
        c[row * n + column] = sum;
    }
}

int main() {
    const int n = 4 * TILE;
    float *matrices;
    cudaMalloc(&matrices, 3 * n * n * sizeof(float));
    cudaMemset(matrices, 0, 3 * n * n * sizeof(float));
    tiled<TILE><<<dim3(4, 4), dim3(TILE, TILE)>>>(matrices, matrices + n * n, matrices + 2 * n * n,
                                                  n, n, n);
    puts(cudaGetErrorString(cudaDeviceSynchronize()));
}
