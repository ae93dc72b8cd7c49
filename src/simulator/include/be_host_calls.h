// The runtime. The card's memory is the host's, and work is done as soon as it is queued.
#pragma once

enum cudaError {
    cudaSuccess,
    cudaErrorInvalidValue,
    cudaErrorMemoryAllocation,
    cudaErrorInvalidConfiguration,
    cudaErrorNotReady
};
using cudaError_t = cudaError;
using cudaStream_t = struct CUstream_st *;
using cudaEvent_t = struct CUevent_st *;
enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice = BE_SIM_TO_CARD,
    cudaMemcpyDeviceToHost = BE_SIM_FROM_CARD,
    cudaMemcpyDeviceToDevice = BE_SIM_TO_CARD | BE_SIM_FROM_CARD,
    cudaMemcpyDefault = BE_SIM_ANY_WAY
};
enum { cudaHostAllocDefault, cudaStreamNonBlocking, cudaEventDisableTiming, cudaCpuDeviceId = -1 };

namespace simulator {

inline cudaError_t unless(bool is_fine, cudaError_t error) {
    be_sim_last_error = is_fine ? be_sim_last_error : error;
    return is_fine ? cudaSuccess : error;
}

template <typename Closure> cudaError_t launch(be_sim_shape shape, const Closure &closure) {
    const auto run = [](const void *arguments) { (*static_cast<const Closure *>(arguments))(); };
    return unless(be_sim_launch(shape, {run, &closure, sizeof closure}),
                  cudaErrorInvalidConfiguration);
}

} // namespace simulator

// ---- Errors ----

inline cudaError_t cudaPeekAtLastError() {
    return static_cast<cudaError_t>(be_sim_last_error);
}

inline cudaError_t cudaGetLastError() {
    return static_cast<cudaError_t>(std::exchange(be_sim_last_error, 0));
}

inline const char *cudaGetErrorString(cudaError_t error) {
    constexpr const char *TEXTS[] = {"no error", "invalid argument", "out of memory",
                                     "invalid configuration argument", "device not ready"};
    return TEXTS[error];
}
#define cudaGetErrorName cudaGetErrorString

// ---- Memory ----

#define BE_SIM_ALLOCATOR(name, managed)                                                            \
    template <typename Item> cudaError_t name(Item **memory, size_t size_bytes, unsigned = 0) {    \
        *memory = static_cast<Item *>(be_sim_allocate(size_bytes, managed));                       \
        return simulator::unless(*memory != nullptr, cudaErrorMemoryAllocation);                   \
    }
BE_SIM_ALLOCATOR(cudaMalloc, false)
BE_SIM_ALLOCATOR(cudaMallocManaged, true)
BE_SIM_ALLOCATOR(cudaMallocHost, true)
BE_SIM_ALLOCATOR(cudaHostAlloc, true)

inline cudaError_t cudaFree(void *memory) {
    return simulator::unless(be_sim_release(memory), cudaErrorInvalidValue);
}
#define cudaFreeHost cudaFree

BE_SIM_INLINE cudaError_t cudaMemset(void *to, int byte, size_t size_bytes,
                                     cudaStream_t = nullptr) {
    return simulator::unless(be_sim_fill(to, byte, size_bytes), cudaErrorInvalidValue);
}
#define cudaMemsetAsync cudaMemset

BE_SIM_INLINE cudaError_t cudaMemcpy(void *to, const void *from, size_t size_bytes,
                                     cudaMemcpyKind kind = cudaMemcpyDefault,
                                     cudaStream_t = nullptr) {
    return simulator::unless(be_sim_copy(to, from, size_bytes, kind), cudaErrorInvalidValue);
}
#define cudaMemcpyAsync cudaMemcpy

template <typename Symbol>
BE_SIM_INLINE cudaError_t cudaMemcpyToSymbol(Symbol &symbol, const void *from, size_t size_bytes,
                                             size_t offset = 0, cudaMemcpyKind = cudaMemcpyDefault,
                                             cudaStream_t = nullptr) {
    return offset + size_bytes <= sizeof symbol
               ? cudaMemcpy((char *)&symbol + offset, from, size_bytes)
               : simulator::unless(false, cudaErrorInvalidValue);
}
#define cudaMemcpyToSymbolAsync cudaMemcpyToSymbol

template <typename Symbol>
BE_SIM_INLINE cudaError_t cudaMemcpyFromSymbol(void *to, Symbol &symbol, size_t size_bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind = cudaMemcpyDefault,
                                               cudaStream_t = nullptr) {
    return offset + size_bytes <= sizeof symbol
               ? cudaMemcpy(to, (const char *)&symbol + offset, size_bytes)
               : simulator::unless(false, cudaErrorInvalidValue);
}
#define cudaMemcpyFromSymbolAsync cudaMemcpyFromSymbol

// ---- Order, time and advice, none of which matter here ----

#define BE_SIM_NOTHING(name)                                                                       \
    template <typename... Arguments> cudaError_t name(Arguments...) {                              \
        return cudaSuccess;                                                                        \
    }
BE_SIM_NOTHING(cudaDeviceSynchronize)
BE_SIM_NOTHING(cudaThreadSynchronize)
BE_SIM_NOTHING(cudaProfilerStart)
BE_SIM_NOTHING(cudaProfilerStop)
BE_SIM_NOTHING(cudaDeviceReset)
BE_SIM_NOTHING(cudaSetDevice)
BE_SIM_NOTHING(cudaMemPrefetchAsync)
BE_SIM_NOTHING(cudaStreamCreate)
BE_SIM_NOTHING(cudaStreamCreateWithFlags)
BE_SIM_NOTHING(cudaStreamSynchronize)
BE_SIM_NOTHING(cudaStreamWaitEvent)
BE_SIM_NOTHING(cudaStreamDestroy)
BE_SIM_NOTHING(cudaEventCreate)
BE_SIM_NOTHING(cudaEventCreateWithFlags)
BE_SIM_NOTHING(cudaEventRecord)
BE_SIM_NOTHING(cudaEventQuery)
BE_SIM_NOTHING(cudaEventSynchronize)
BE_SIM_NOTHING(cudaEventDestroy)

// The card has no clock, so all ways that a set-up tries are equally fast.
inline cudaError_t cudaEventElapsedTime(float *time_ms, cudaEvent_t, cudaEvent_t) {
    *time_ms = 1;
    return cudaSuccess;
}

// ---- The card ----

struct cudaDeviceProp {
    char name[256] = "simulator";
    int major = 7, minor = 5, warpSize = BE_SIM_LANES, multiProcessorCount = BE_SIM_MULTIPROCESSORS;
    int maxThreadsPerBlock = BE_SIM_MOST_THREADS, maxThreadsPerMultiProcessor = 2048;
    int maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {INT_MAX, 65535, 65535};
    int regsPerBlock = 65536, l2CacheSize = 4 << 20;
    int clockRate = 1, memoryClockRate = 1, memoryBusWidth = 1;
    size_t sharedMemPerBlock = BE_SIM_USUAL_SHARED_BYTES, totalConstMem = 65536;
    size_t sharedMemPerBlockOptin = BE_SIM_MOST_SHARED_BYTES, totalGlobalMem = size_t{1} << 30;
};

inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int) {
    *properties = {};
    return cudaSuccess;
}

enum cudaDeviceAttr {
    cudaDevAttrMultiProcessorCount,
    cudaDevAttrMaxSharedMemoryPerBlock,
    cudaDevAttrMaxSharedMemoryPerBlockOptin,
    cudaDevAttrL2CacheSize,
    cudaDevAttrMaxThreadsPerBlock,
    cudaDevAttrMaxThreadsPerMultiProcessor,
    cudaDevAttrWarpSize
};

inline cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int) {
    const cudaDeviceProp card;
    // In the attributes' order.
    const int values[] = {card.multiProcessorCount,
                          BE_SIM_USUAL_SHARED_BYTES,
                          BE_SIM_MOST_SHARED_BYTES,
                          card.l2CacheSize,
                          card.maxThreadsPerBlock,
                          card.maxThreadsPerMultiProcessor,
                          card.warpSize};
    *value = values[attribute];
    return cudaSuccess;
}

inline cudaError_t cudaGetDevice(int *card) {
    *card = 0;
    return cudaSuccess;
}

inline cudaError_t cudaGetDeviceCount(int *count) {
    *count = 1;
    return cudaSuccess;
}

// ---- Kernels ----

struct cudaFuncAttributes {
    int maxThreadsPerBlock = BE_SIM_MOST_THREADS;
    int ptxVersion = 75;
};
BE_SIM_NOTHING(cudaFuncGetAttributes)

enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize };

template <typename Kernel> cudaError_t cudaFuncSetAttribute(Kernel *, cudaFuncAttribute, int) {
    be_sim_allow_more_shared();
    return cudaSuccess;
}

// The card is too old for these to be set.
enum cudaLaunchAttributeID {
    cudaLaunchAttributeProgrammaticStreamSerialization,
    cudaLaunchAttributeClusterDimension
};
struct cudaLaunchAttribute {
    cudaLaunchAttributeID id;
    struct {
        int programmaticStreamSerializationAllowed;
        dim3 clusterDim;
    } val;
};

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    cudaLaunchAttribute *attrs;
    unsigned numAttrs;
};

template <typename Kernel, typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, Kernel *kernel,
                               Arguments... arguments) {
    return simulator::launch({config->gridDim, config->blockDim, config->dynamicSmemBytes},
                             [=] { kernel(arguments...); });
}
