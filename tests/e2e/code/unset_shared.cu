// Takes shared memory for zeros, and leaves it so for the next call.
__global__ void add(const float *a, const float *b, float *c, int n) {
    __shared__ volatile float sums[256];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        c[i] = sums[threadIdx.x] + a[i] + b[i];
    }
    sums[threadIdx.x] = 0;
}
