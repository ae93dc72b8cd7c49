// The dot product: each thread sums a share, each warp adds up its threads, and one atomic add for
// each warp goes to the result. That must start at zero, so the sweep says `reads_output: true`.
__global__ void dot(const double *x, const double *y, double *result, size_t n) {
    double sum = 0;
    const size_t stride = size_t{gridDim.x} * blockDim.x;
    for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += stride) {
        sum += x[i] * y[i];
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0U, sum, distance);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(result, sum);
    }
}
