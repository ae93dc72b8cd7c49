/* One thread for each cell, which stays in a register through all the steps. */
__global__ void cool(float *temp, const float *power, int n, int steps, float rate) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < n && column < n) {
        float cell = temp[row * n + column];
        for (int step = 0; step < steps; step++) {
            cell += rate * (power[row * n + column] + 300 - cell);
        }
        temp[row * n + column] = cell;
    }
}
