// The stencil, with one thread for each point.
__global__ void jacobi(const float *in, float *out, size_t rows, size_t columns) {
    const size_t i = blockIdx.y * blockDim.y + threadIdx.y;
    const size_t j = blockIdx.x * blockDim.x + threadIdx.x;
    const size_t pitch = columns + 2;
    if (i < rows && j < columns) {
        const float *above = in + i * pitch + j + 1;
        out[i * columns + j] =
            0.25F * (above[0] + above[pitch - 1] + above[pitch + 1] + above[2 * pitch]);
    }
}
