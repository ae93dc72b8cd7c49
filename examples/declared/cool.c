/* Each cell is heated by its own power, and cools towards 300 K. */
void cool(float *temp, const float *power, int n, int steps, float rate) {
#pragma omp parallel for
    for (int row = 0; row < n; row++) {
        for (int step = 0; step < steps; step++) {
            for (int i = row * n; i < (row + 1) * n; i++) {
                temp[i] += rate * (power[i] + 300 - temp[i]);
            }
        }
    }
}
