// Matrix multiply on the GPU and on the CPU, in buffers that own their memory, with both timed:
// the GPU for fixed counts, and the CPU until its median is known to 1%.
#include <breakeven.h>
#include <cmath>
#include <vector>

constexpr int N = 256;

__global__ void multiply(const float *a, const float *b, float *c) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int p = 0; p < N; p++) {
        sum += a[row * N + p] * b[p * N + column];
    }
    c[row * N + column] = sum;
}

static void multiply_on_cpu(const float *a, const float *b, std::vector<float> &c) {
    c.assign(N * N, 0);
    for (int row = 0; row < N; row++) {
        for (int p = 0; p < N; p++) {
            for (int column = 0; column < N; column++) {
                c[row * N + column] += a[row * N + p] * b[p * N + column];
            }
        }
    }
}

static be_buffer *new_matrix(be_access access) {
    be_buffer_options options = {};
    options.size_bytes = N * N * sizeof(float);
    options.access = access;
    options.pinned = true;
    be_buffer *matrix;
    BE_CHECK(be_buffer_create(&matrix, be_cuda_device(), &options));
    if (access == BE_IN) {
        for (int i = 0; i < N * N; i++) {
            BE_CPU(float, matrix)[i] = static_cast<float>(2 * drand48() - 1);
        }
        BE_CHECK(be_buffer_to_gpu(matrix));
    }
    return matrix;
}

static void finish(const char *name, be_profiler *profiler) {
    be_timing time;
    BE_CHECK(be_profiler_result(profiler, &time));
    printf("%s: median %.1f us (%.1f to %.1f), mean %.1f us, %zu samples\n", name,
           1e6 * time.median_s, 1e6 * time.low_s, 1e6 * time.high_s, 1e6 * time.mean_s,
           time.samples);
    be_profiler_destroy(profiler);
}

int main() {
    BE_CUDA_CHECK(cudaSetDevice(0));
    be_buffer *a = new_matrix(BE_IN), *b = new_matrix(BE_IN), *c = new_matrix(BE_OUT);

    be_profiler_options fixed = {};
    fixed.warmups = 10;
    fixed.repeats = 100;
    be_profiler *profiler;
    BE_CHECK(be_profiler_create(&profiler, be_cuda_device(), &fixed));
    while (be_profiler_next(profiler)) {
        multiply<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(BE_GPU(float, a), BE_GPU(float, b),
                                                         BE_GPU(float, c));
    }
    finish("GPU", profiler);
    BE_CHECK(be_buffer_to_cpu(c));

    std::vector<float> expected;
    BE_CHECK(be_profiler_create(&profiler, be_host_device(), nullptr));
    while (be_profiler_next(profiler)) {
        multiply_on_cpu(BE_CPU(float, a), BE_CPU(float, b), expected);
    }
    finish("CPU", profiler);

    bool right = true;
    for (int i = 0; i < N * N; i++) {
        right &= std::fabs(BE_CPU(float, c)[i] - expected[i]) < 1e-4F;
    }
    puts(right ? "right" : "WRONG");
    for (be_buffer *matrix : {a, b, c}) {
        be_buffer_destroy(matrix);
    }
    return !right;
}
