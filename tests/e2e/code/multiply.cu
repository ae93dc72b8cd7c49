// The CUDA twins of multiply.c.
#define ARGUMENTS const float *a, const float *b, float *c, int m, int n, int k
#define ONE_ELEMENT(down, across, rows, terms, term)                                               \
    const int i = blockIdx.down * blockDim.down + threadIdx.down;                                  \
    const int j = blockIdx.across * blockDim.across + threadIdx.across;                            \
    if (i < (rows) && j < n) {                                                                     \
        float sum = 0;                                                                             \
        for (int p = 0; p < (terms); p++) {                                                        \
            sum += (term);                                                                         \
        }                                                                                          \
        c[i * n + j] = sum;                                                                        \
    }

__global__ void forwards(ARGUMENTS){ONE_ELEMENT(y, x, m, k, a[i * k + p] * b[p * n + j])}

__global__ void backwards(ARGUMENTS){
    ONE_ELEMENT(y, x, m, k, a[i * k + k - 1 - p] * b[(k - 1 - p) * n + j])}

__global__ void x_is_row(ARGUMENTS){ONE_ELEMENT(x, y, m, k, a[i * k + p] * b[p * n + j])}

__global__ void no_last_row(ARGUMENTS){ONE_ELEMENT(y, x, m - 1, k, a[i * k + p] * b[p * n + j])}

__global__ void no_last_term(ARGUMENTS){ONE_ELEMENT(y, x, m, k - 1, a[i * k + p] * b[p * n + j])}

__global__ void transposes_b(ARGUMENTS){ONE_ELEMENT(y, x, m, k, a[i * k + p] * b[j * k + p])}

__global__
    void swaps_pitch(ARGUMENTS){ONE_ELEMENT(y, x, m, k, a[(i * n + p) % (m * k)] * b[p * n + j])}

__device__ float as_tf32(float value) {
    return __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1FFFU);
}

__global__ void in_tf32(ARGUMENTS){
    ONE_ELEMENT(y, x, m, k, as_tf32(a[i * k + p]) * as_tf32(b[p * n + j]))}

// In BLAS's order, and through dynamic shared memory.
__global__ void like_blas(long m, int n, unsigned k, float alpha, const float *a, const float *b,
                          double beta, float *c) {
    extern __shared__ float old[];
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    float &mine = old[threadIdx.y * blockDim.x + threadIdx.x];
    mine = row < m && column < n ? c[row * n + column] : 0;
    ONE_ELEMENT(y, x, m, k, alpha * a[i * k + p] * b[p * n + j] + beta * mine)
}
