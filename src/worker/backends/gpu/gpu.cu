// Opens a card, and does the worker's bulk work on its memory.
#include "../../../../kernels/launch.cuh"
#include "worker/backends/gpu/gpu.h"

// These are in the runtime, but their header comes in a package of its own.
extern "C" cudaError_t cudaProfilerStart(void);
extern "C" cudaError_t cudaProfilerStop(void);

namespace {

constexpr unsigned THREADS = 256;

__device__ unsigned long long total;

__global__ void hash_words(const uint32_t *words, size_t size_bytes) {
    const size_t count = size_bytes / sizeof *words;
    const size_t odd_byte = count * sizeof *words + threadIdx.x;
    unsigned long long sum = 0;
    if (blockIdx.x == 0 && odd_byte < size_bytes) {
        sum = be_random_at(reinterpret_cast<const uint8_t *>(words)[odd_byte], odd_byte + count);
    }
    const size_t stride = static_cast<size_t>(gridDim.x) * blockDim.x;
#pragma unroll 4
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
        sum += be_random_at(words[i], i);
    }
    for (int distance = 16; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0U, sum, distance);
    }
    if (threadIdx.x % 32 == 0) {
        atomicAdd(&total, sum);
    }
}

be_status launch_hash(const void *memory, size_t size_bytes) {
    const unsigned blocks = blocks_to_fill(size_bytes / sizeof(uint32_t) / THREADS + 1, 8);
    hash_words<<<blocks, THREADS>>>(static_cast<const uint32_t *>(memory), size_bytes);
    return launched();
}

be_status checksum(const void *memory, size_t size_bytes, uint64_t *sum) {
    *sum = 0;
    BE_CUDA_TRY(cudaMemcpyToSymbol(total, sum, sizeof *sum));
    BE_TRY(launch_hash(memory, size_bytes));
    return BE_CUDA_STATUS(cudaMemcpyFromSymbol(sum, total, sizeof *sum));
}

__global__ void fill_shared_memory(unsigned size_bytes) {
    extern __shared__ volatile uint32_t shared_words[];
    for (unsigned i = threadIdx.x; i < size_bytes / sizeof *shared_words; i += blockDim.x) {
        shared_words[i] = ~0U;
    }
}

be_status free_bytes(double *bytes) {
    size_t unused = 0;
    size_t all = 0;
    BE_CUDA_TRY(cudaMemGetInfo(&unused, &all));
    *bytes = static_cast<double>(unused);
    return BE_OK;
}

be_status why_no_gpu(cudaError_t error) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (driver == 0) {
        return be_fail(BE_UNSUPPORTED, "no GPU: there is no NVIDIA driver");
    }
    if (error == cudaErrorInsufficientDriver) {
        return be_fail(
            BE_UNSUPPORTED, "no GPU: the driver supports CUDA %d.%d, older than this build's %d.%d",
            driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    }
    return be_fail(BE_UNSUPPORTED, "no GPU: %s", cudaGetErrorString(error));
}

be_status why_no_code(cudaError_t error, const cudaDeviceProp &card) {
    if (error == cudaErrorUnsupportedPtxVersion) {
        return be_fail(BE_UNSUPPORTED,
                       "the driver is too old to translate this build's code for the %s: update "
                       "it, or make CUDA_ARCH=%d%d",
                       card.name, card.major, card.minor);
    }
    if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction) {
        return be_fail(BE_UNSUPPORTED, "this build has no code for the %s: make CUDA_ARCH=%d%d",
                       card.name, card.major, card.minor);
    }
    return BE_CUDA_STATUS(error);
}

} // namespace

const be_memory be_gpu_memory = {"GPU", be_cuda_device, checksum, free_bytes};

int be_cuda_major_version(void) {
    return CUDART_VERSION / 1000;
}

be_status be_gpu_open(int device_index, FILE *facts) {
    int count = 0;
    const cudaError_t error = cudaGetDeviceCount(&count);
    if (error != cudaSuccess) {
        return why_no_gpu(error);
    }
    if (device_index >= count) {
        return be_fail(BE_INVALID, "there is no GPU %d: %d can be seen, and they count from 0",
                       device_index, count);
    }
    cudaDeviceProp card;
    BE_CUDA_TRY(cudaSetDevice(device_index));
    BE_CUDA_TRY(cudaGetDeviceProperties(&card, device_index));
    cudaFuncAttributes attributes;
    const cudaError_t loading = cudaFuncGetAttributes(&attributes, hash_words);
    if (loading != cudaSuccess) {
        return why_no_code(loading, card);
    }
    fprintf(facts,
            "gpu=%s\ngpu_arch=sm_%d%d\ngpu_multiprocessors=%d\ngpu_cache_bytes=%d\n"
            "gpu_memory_bytes=%zu\ncuda_runtime=%d.%d\n",
            card.name, card.major, card.minor, card.multiProcessorCount, card.l2CacheSize,
            card.totalGlobalMem, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
    fprintf(facts,
            "gpu_sm_threads=%d\ngpu_sm_blocks=%d\ngpu_sm_registers=%d\ngpu_sm_shared_bytes=%zu\n"
            "gpu_block_reserved_bytes=%zu\n",
            card.maxThreadsPerMultiProcessor, card.maxBlocksPerMultiProcessor,
            card.regsPerMultiprocessor, card.sharedMemPerMultiprocessor,
            card.reservedSharedMemPerBlock);
    char bus_id[32] = "";
    BE_CUDA_TRY(cudaDeviceGetPCIBusId(bus_id, sizeof bus_id, device_index));
    be_nvml_open(bus_id, facts);
    return BE_OK;
}

int be_gpu_count(void) {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

be_status be_gpu_spin_to_wait(void) {
    BE_CUDA_TRY(cudaSetDeviceFlags(cudaDeviceScheduleSpin));
    return BE_OK;
}

be_status be_gpu_let_profiler_count(bool counts) {
    return BE_CUDA_STATUS(counts ? cudaProfilerStart() : cudaProfilerStop());
}

int be_gpu_arch(void) {
    return static_cast<int>(10 * device_attribute(cudaDevAttrComputeCapabilityMajor) +
                            device_attribute(cudaDevAttrComputeCapabilityMinor));
}

// A kernel finds in shared memory what the last one left there, which is often zeros. Each of these
// blocks needs a whole multiprocessor, and leaves NaN.
be_status be_gpu_poison_shared_memory(void) {
    const int size_bytes = device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
    BE_CUDA_TRY(cudaFuncSetAttribute(fill_shared_memory,
                                     cudaFuncAttributeMaxDynamicSharedMemorySize, size_bytes));
    fill_shared_memory<<<blocks_to_fill(SIZE_MAX, 1), THREADS, size_bytes>>>(size_bytes);
    BE_TRY(launched());
    return be_synchronize(be_cuda_device());
}

// Reading leaves clean lines, so the timed call does not pay for writing ours back.
be_status be_gpu_flush_cache(void) {
    static void *scratch;
    static const size_t size_bytes = 4 * device_attribute(cudaDevAttrL2CacheSize);
    if (scratch == nullptr) {
        BE_CUDA_TRY(cudaMalloc(&scratch, size_bytes));
        BE_CUDA_TRY(cudaMemset(scratch, 1, size_bytes));
    }
    BE_TRY(launch_hash(scratch, size_bytes));
    return be_synchronize(be_cuda_device());
}
