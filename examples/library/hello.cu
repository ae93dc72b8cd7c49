// A hello world that really runs in parallel, after Ingemar Ragnemalm: six threads each add an
// offset to one letter of "Hello ", which gives "World!".
#include <breakeven.h>

__global__ void add_offsets(char *text, const int *offsets) {
    text[threadIdx.x] += offsets[threadIdx.x];
}

int main() {
    char letters[] = "Hello ";
    int steps[] = {15, 10, 6, 0, -11, 1};
    printf("%s", letters);

    be_buffer *text, *offsets;
    BE_CHECK(be_buffer_wrap(&text, be_cuda_device(), letters, sizeof letters, BE_INOUT));
    BE_CHECK(be_buffer_wrap(&offsets, be_cuda_device(), steps, sizeof steps, BE_IN));
    BE_CHECK(be_buffer_to_gpu(text));
    BE_CHECK(be_buffer_to_gpu(offsets));
    add_offsets<<<1, 6>>>(BE_GPU(char, text), BE_GPU(int, offsets));
    BE_CUDA_CHECK_LAUNCH();
    BE_CHECK(be_buffer_to_cpu(text));
    printf("%s\n", BE_CPU(char, text));

    be_buffer_destroy(offsets);
    be_buffer_destroy(text);
}
