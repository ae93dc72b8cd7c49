// Vector add, timed and checked.
#include <breakeven.h>
#include <vector>

__global__ void add(const float *a, const float *b, float *c) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x; // n is a multiple of the block
    c[i] = a[i] + b[i];
}

int main() {
    const int n = 1 << 24, bytes = n * sizeof(float);
    std::vector<float> host[] = {std::vector(n, 1.5F), std::vector(n, 2.F), std::vector(n, 0.F)};
    be_buffer *x[3];
    for (int i = 0; i < 3; i++) {
        BE_CHECK(be_buffer_wrap(&x[i], be_cuda_device(), host[i].data(), bytes, BE_INOUT));
        BE_CHECK(be_buffer_to_gpu(x[i]));
    }
    be_profiler *profiler;
    be_timing time;
    BE_CHECK(be_profiler_create(&profiler, be_cuda_device(), nullptr));
    while (be_profiler_next(profiler))
        add<<<n / 256, 256>>>(BE_GPU(float, x[0]), BE_GPU(float, x[1]), BE_GPU(float, x[2]));
    BE_CHECK(be_profiler_result(profiler, &time));
    BE_CHECK(be_buffer_to_cpu(x[2]));
    const bool right = host[2] == std::vector(n, 3.5F);
    printf("%s, %.1f us\n", right ? "right" : "WRONG", 1e6 * time.median_s);
    return !right;
}
