// A matmul with five things to tune. A block makes a BM x BN tile of C in steps of BK, and each
// thread keeps TM x TN of its elements in registers.
constexpr int THREADS = (BM / TM) * (BN / TN);
static_assert(THREADS <= 1024, "a block has at most 1024 threads");

__global__ void __launch_bounds__(THREADS)
    tiles(const float *a, const float *b, float *c, int m, int n, int k) {
    __shared__ __align__(16) float a_tile[BK][BM + 4], b_tile[BK][BN];
    const int top = blockIdx.y * BM, left = blockIdx.x * BN;
    const int y = threadIdx.x / (BN / TN) * TM, x = threadIdx.x % (BN / TN) * TN;
    float sums[TM][TN] = {};
    for (int start = 0; start < k; start += BK) {
        for (int i = threadIdx.x; i < BM * BK; i += THREADS) {
            const int row = top + i / BK, p = start + i % BK;
            a_tile[i % BK][i / BK] = row < m && p < k ? a[row * k + p] : 0;
        }
        for (int i = threadIdx.x; i < BK * BN; i += THREADS) {
            const int p = start + i / BN, column = left + i % BN;
            b_tile[i / BN][i % BN] = p < k && column < n ? b[p * n + column] : 0;
        }
        __syncthreads();
        for (int p = 0; p < BK; p++) {
            for (int i = 0; i < TM; i++) {
                for (int j = 0; j < TN; j++) {
                    sums[i][j] += a_tile[p][y + i] * b_tile[p][x + j];
                }
            }
        }
        __syncthreads();
    }
    for (int i = 0; i < TM; i++) {
        for (int j = 0; j < TN; j++) {
            if (top + y + i < m && left + x + j < n) {
                c[(top + y + i) * n + left + x + j] = sums[i][j];
            }
        }
    }
}
