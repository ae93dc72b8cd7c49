// The back end for CUDA kernels, ours or a user's, and for cuBLAS.
#include <cublas_v2.h>

#include "worker/backends/cuda/parts.cuh"

namespace {

__global__ void nothing() {}

// Ingemar Ragnemalm's parallel hello world: each thread turns one letter into another.
__global__ void add_offsets(char *text, const int *offsets) {
    text[threadIdx.x] = static_cast<char>(text[threadIdx.x] + offsets[threadIdx.x]);
}

be_status greet(be_buffer *text, be_buffer *offsets, unsigned letters) {
    BE_TRY(be_buffer_to_gpu(text));
    BE_TRY(be_buffer_to_gpu(offsets));
    add_offsets<<<1, letters>>>(static_cast<char *>(be_buffer_gpu(text)),
                                static_cast<const int *>(be_buffer_gpu(offsets)));
    return be_buffer_to_cpu(text);
}

be_status hello(FILE *greeting) {
    char letters[] = "Hello ";
    int steps[] = {15, 10, 6, 0, -11, 1};
    fputs(letters, greeting);
    be_buffer *text = nullptr;
    be_buffer *offsets = nullptr;
    BE_TRY(be_buffer_wrap(&text, be_cuda_device(), letters, sizeof letters, BE_INOUT));
    be_status status = be_buffer_wrap(&offsets, be_cuda_device(), steps, sizeof steps, BE_IN);
    status = status == BE_OK ? greet(text, offsets, sizeof letters - 1) : status;
    be_buffer_destroy(offsets);
    be_buffer_destroy(text);
    fputs(letters, greeting);
    return status;
}

be_status open_backend(int device_index, FILE *facts) {
    BE_TRY(be_gpu_open(device_index, facts));
    int version[3] = {};
    cublasGetProperty(MAJOR_VERSION, &version[0]);
    cublasGetProperty(MINOR_VERSION, &version[1]);
    cublasGetProperty(PATCH_LEVEL, &version[2]);
    fprintf(facts, "cublas=%d.%d.%d\n", version[0], version[1], version[2]);
    return BE_OK;
}

const be_gpu gpu = {
    be_empty_launch,  be_nvml_read_clock, be_nvml_read_joules,       false,
    be_gpu_is_shared, &be_cupti_tracer,   be_gpu_let_profiler_count, be_gpu_poison_shared_memory};

} // namespace

be_status be_empty_launch() {
    nothing<<<1, 1>>>();
    return launched();
}

const be_backend be_this_backend = {
    .open = open_backend,
    .memory = &be_gpu_memory,
    .team = be_thread_team,
    .flush_cache = be_gpu_flush_cache,
    .ceilings = be_gpu_ceilings,
    .hello = hello,
    .gpu = &gpu,
    .launcher = &be_kernel_launcher,
};
