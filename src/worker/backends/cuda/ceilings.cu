// Measures the card's own limits. A ceiling is the best seen, not the median.
#include <algorithm>
#include <cublas_v2.h>
#include <cuda_fp16.h>

#include "worker/backends/cuda/parts.cuh"

namespace {

constexpr unsigned THREADS = 256;
constexpr int CHAINS = 16;
constexpr int STEPS = 8192;
constexpr size_t COPY_BYTES = size_t{32} << 20;
constexpr size_t MOST_BYTES = size_t{2} << 30;
constexpr int FIRST_WITH_TENSOR_CORES = 70;
constexpr int FIRST_WITH_TF32 = 80;

template <typename Real> __global__ void multiply_add(Real *out, Real factor) {
    Real sums[CHAINS];
    for (int i = 0; i < CHAINS; i++) {
        sums[i] = static_cast<Real>(threadIdx.x + i);
    }
#pragma unroll 32
    for (int step = 0; step < STEPS; step++) {
        for (Real &sum : sums) {
            sum = fma(sum, factor, Real{0.5});
        }
    }
    Real total = 0;
    for (const Real sum : sums) {
        total += sum;
    }
    out[threadIdx.x] = total;
}

// Reads alone are the fastest traffic there is: the bus never has to turn round.
__global__ void read_all(const uint4 *values, unsigned *out) {
    unsigned bits = 0;
    for (unsigned i = 0; i < 4; i++) {
        const uint4 value = values[(size_t{blockIdx.x} * 4 + i) * THREADS + threadIdx.x];
        bits |= value.x | value.y | value.z | value.w;
    }
    if (bits == 0) { // never, but the compiler must load them all to know
        *out = bits;
    }
}

// Pairs of halves in (-1, 1), which are also fair floats and doubles. Zeros would draw less power,
// and run faster than real data can.
__global__ void fill_random(__half2 *values) {
    const size_t i = size_t{blockIdx.x} * THREADS + threadIdx.x;
    const uint64_t bits = be_random_at(1, i);
    values[i] = __floats2half2_rn(static_cast<int32_t>(bits) * 0x1p-31F,
                                  static_cast<int32_t>(bits >> 32) * 0x1p-31F);
}

// Writes the line `ceiling.KEY=`: work per second, or the seconds themselves if `work` is 0.
template <typename Call>
be_status measure(FILE *facts, const char *key, double work, const be_device *timer, Call call) {
    be_profiler_options options = be_profiler_defaults();
    options.warmup_s = 0.005;
    options.max_time_s = options.min_time_s;
    be_profiler *profiler = nullptr;
    BE_TRY(be_profiler_create(&profiler, timer, &options));
    be_status status = BE_OK;
    while (status == BE_OK && be_profiler_next(profiler)) {
        status = call();
    }
    be_timing timing;
    if (status == BE_OK && (status = be_profiler_result(profiler, &timing)) == BE_OK) {
        const double best_s = *std::min_element(timing.seconds, timing.seconds + timing.samples);
        fprintf(facts, "ceiling.%s=%.4g\n", key, work > 0 ? work / best_s : best_s);
    }
    be_profiler_destroy(profiler);
    return status;
}

be_status measure_copies(FILE *facts, size_t size_bytes, const char *in, const char *out) {
    const be_buffer_options options = {
        .size_bytes = size_bytes, .access = BE_INOUT, .pinned = true};
    const double work = size_bytes > sizeof(float) ? static_cast<double>(size_bytes) : 0;
    be_buffer *buffer = nullptr;
    BE_TRY(be_buffer_create(&buffer, be_cuda_device(), &options));
    be_status status =
        measure(facts, in, work, be_host_device(), [&] { return be_buffer_to_gpu(buffer); });
    if (status == BE_OK) {
        status =
            measure(facts, out, work, be_host_device(), [&] { return be_buffer_to_cpu(buffer); });
    }
    be_buffer_destroy(buffer);
    return status;
}

be_status cublas_status(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS) {
        return be_fail(BE_DEVICE, "cuBLAS answered %s", cublasGetStatusName(status));
    }
    return BE_OK;
}

template <typename Real> be_status measure_arithmetic(FILE *facts, const char *key, char *end) {
    const unsigned grid =
        16 * static_cast<unsigned>(device_attribute(cudaDevAttrMultiProcessorCount));
    return measure(facts, key, 2.0 * CHAINS * STEPS * THREADS * grid, be_cuda_device(), [&] {
        multiply_add<<<grid, THREADS>>>(reinterpret_cast<Real *>(end) - THREADS, Real{0.5});
        return launched();
    });
}

// The A100, the H100 and the B200. Other cards have slow FP64 units at best.
bool has_fp64_tensor_cores() {
    return be_gpu_arch() == 80 || be_gpu_arch() == 90 || be_gpu_arch() == 100;
}

// What cuBLAS reaches on the largest square, up to 8192, that fits. It sums in Real.
template <typename Real>
be_status measure_tensor(FILE *facts, const char *key, char *memory, size_t size_bytes,
                         cudaDataType type, cublasComputeType_t compute) {
    int n = 8192;
    while (3 * sizeof(Real) * n * n > size_bytes) {
        n /= 2;
    }
    const size_t matrix_bytes = sizeof(Real) * n * n;
    const Real one = 1;
    const Real zero = 0;
    cublasHandle_t handle = nullptr;
    BE_TRY(cublas_status(cublasCreate(&handle)));
    const be_status status = measure(facts, key, 2.0 * n * n * n, be_cuda_device(), [&] {
        return cublas_status(cublasGemmEx(
            handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, memory, type, n, memory + matrix_bytes,
            type, n, &zero, memory + 2 * matrix_bytes, type, n, compute, CUBLAS_GEMM_DEFAULT));
    });
    cublasDestroy(handle);
    return status;
}

be_status measure_card(FILE *facts, char *memory, size_t size_bytes) {
    const be_device *gpu = be_cuda_device();
    const auto blocks = [&](size_t thread_bytes) {
        return static_cast<unsigned>(size_bytes / thread_bytes / THREADS);
    };
    fill_random<<<blocks(sizeof(__half2)), THREADS>>>(reinterpret_cast<__half2 *>(memory));
    BE_TRY(measure(facts, "gpu_bytes_per_s", static_cast<double>(size_bytes), gpu, [&] {
        read_all<<<blocks(4 * sizeof(uint4)), THREADS>>>(reinterpret_cast<uint4 *>(memory),
                                                         reinterpret_cast<unsigned *>(memory));
        return launched();
    }));
    BE_TRY(measure_arithmetic<float>(facts, "gpu_fp32_flops_per_s", memory + size_bytes));
    BE_TRY(measure_arithmetic<double>(facts, "gpu_fp64_flops_per_s", memory + size_bytes));
    BE_TRY(measure(facts, "launch_s", 0, gpu, be_empty_launch));
    // cuBLAS also accepts these on a card without such units, and then quietly uses others.
    if (be_gpu_arch() >= FIRST_WITH_TENSOR_CORES) {
        BE_TRY(measure_tensor<float>(facts, "gpu_tensor_fp16_flops_per_s", memory, size_bytes,
                                     CUDA_R_16F, CUBLAS_COMPUTE_32F));
    }
    if (be_gpu_arch() >= FIRST_WITH_TF32) {
        BE_TRY(measure_tensor<float>(facts, "gpu_tensor_tf32_flops_per_s", memory, size_bytes,
                                     CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32));
    }
    if (has_fp64_tensor_cores()) {
        BE_TRY(measure_tensor<double>(facts, "gpu_tensor_fp64_flops_per_s", memory, size_bytes,
                                      CUDA_R_64F, CUBLAS_COMPUTE_64F));
    }
    return BE_OK;
}

} // namespace

be_status be_gpu_ceilings(FILE *facts) {
    BE_TRY(measure_copies(facts, COPY_BYTES, "copy_in_bytes_per_s", "copy_out_bytes_per_s"));
    BE_TRY(measure_copies(facts, sizeof(float), "copy_in_latency_s", "copy_out_latency_s"));
    double free_bytes = 0;
    BE_TRY(be_gpu_memory.free_bytes(&free_bytes));
    size_t size_bytes = MOST_BYTES;
    while (static_cast<double>(size_bytes) > free_bytes / 2) {
        size_bytes /= 2;
    }
    char *memory = nullptr;
    BE_CUDA_TRY(cudaMalloc(&memory, size_bytes));
    const be_status status = measure_card(facts, memory, size_bytes);
    cudaFree(memory);
    return status;
}
