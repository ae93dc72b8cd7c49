// libbreakeven's behaviour on a GPU. It prints what the test looks for, and ends in BE_CUDA_CHECK.
#include <breakeven.h>

__global__ void count_up(int *count) {
    ++*count;
}

static void time_launches(const char *name, unsigned threads, int *count, bool waits) {
    be_profiler_options options = {};
    options.warmups = 3;
    options.repeats = 7;
    be_profiler *profiler;
    be_timing timing;
    BE_CHECK(be_profiler_create(&profiler, be_cuda_device(), &options));
    while (be_profiler_next(profiler)) {
        count_up<<<1, threads>>>(count);
        if (waits) {
            cudaDeviceSynchronize();
        }
    }
    const be_status status = be_profiler_result(profiler, &timing);
    printf("%s: %zu samples %s\n", name, timing.samples, status == BE_OK ? "" : be_last_error());
    be_profiler_destroy(profiler);
}

int main() {
    int count = 0;
    be_buffer *buffer, *empty;
    BE_CHECK(be_buffer_wrap(&empty, be_cuda_device(), nullptr, 0, BE_INOUT));
    BE_CHECK(be_buffer_pin(empty, true));
    BE_CHECK(be_buffer_to_gpu(empty));
    BE_CHECK(be_buffer_to_cpu(empty));
    BE_CHECK(be_buffer_wrap(&buffer, be_cuda_device(), &count, sizeof count, BE_INOUT));
    BE_CHECK(be_buffer_to_gpu(buffer));
    time_launches("plain", 1, BE_GPU(int, buffer), false);
    time_launches("waiting", 1, BE_GPU(int, buffer), true);
    time_launches("refused", 4096, BE_GPU(int, buffer), false);
    BE_CHECK(be_buffer_to_cpu(buffer));
    printf("count: %d\n", count);
    time_launches("faulting", 1, nullptr, false);
    BE_CUDA_CHECK(cudaDeviceSynchronize());
}
