// Loads and launches a user's kernel. That takes the driver's own interface, which is looked up at
// run time: a program linked to it would not start on a machine without a driver.
#include <cuda.h>
#include <dlfcn.h>

#include "worker/backends/cuda/parts.cuh"

#define DRIVER(function)                                                                           \
    ([] {                                                                                          \
        static void *const address = dlsym(dlopen("libcuda.so.1", RTLD_NOW), #function);           \
        return reinterpret_cast<decltype(&function)>(address);                                     \
    }())

namespace {

struct {
    CUmodule module;
    CUfunction function;
    const be_code *code;
} loaded;

be_status driver_status(CUresult result, const char *what) {
    if (result == CUDA_SUCCESS) {
        return BE_OK;
    }
    const char *name = "an unknown error";
    DRIVER(cuGetErrorName)(result, &name);
    return be_fail(BE_DEVICE, "%s: %s", what, name);
}

size_t attribute(CUfunction_attribute which) {
    int value = 0;
    DRIVER(cuFuncGetAttribute)(&value, which, loaded.function);
    return static_cast<size_t>(value);
}

be_status within(const char *what, size_t value, size_t limit) {
    if (value > limit) {
        return be_fail(BE_UNSUPPORTED, "%s is %zu, over the limit of %zu", what, value, limit);
    }
    return BE_OK;
}

be_status check_limits(const be_code &code, size_t threads, const be_outcome &outcome) {
    BE_TRY(within("the block's thread count", threads,
                  device_attribute(cudaDevAttrMaxThreadsPerBlock)));
    const size_t most = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    if (threads > most) {
        return be_fail(BE_UNSUPPORTED,
                       "a block of %zu threads is over this kernel's limit of %zu, set by its %u "
                       "registers a thread or by its launch bounds",
                       threads, most, outcome.registers);
    }
    BE_TRY(within("the block's z", code.block.z, device_attribute(cudaDevAttrMaxBlockDimZ)));
    BE_TRY(within("the grid's x", code.grid.x, device_attribute(cudaDevAttrMaxGridDimX)));
    BE_TRY(within("the grid's y", code.grid.y, device_attribute(cudaDevAttrMaxGridDimY)));
    BE_TRY(within("the grid's z", code.grid.z, device_attribute(cudaDevAttrMaxGridDimZ)));
    return within("the block's shared memory in bytes",
                  attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) + code.shared_bytes,
                  device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin));
}

be_status launch(void **arguments) {
    const be_code &code = *loaded.code;
    const auto side = [](size_t value) { return static_cast<unsigned>(value); };
    return driver_status(DRIVER(cuLaunchKernel)(loaded.function, side(code.grid.x),
                                                side(code.grid.y), side(code.grid.z),
                                                side(code.block.x), side(code.block.y),
                                                side(code.block.z), side(code.shared_bytes),
                                                nullptr, arguments, nullptr),
                         "the launch failed");
}

be_status find_in_cubin(const be_code *code) {
    if (loaded.module != nullptr) { // so that every case starts with fresh __device__ variables
        DRIVER(cuModuleUnload)(loaded.module);
        loaded.module = nullptr;
    }
    BE_TRY(
        driver_status(DRIVER(cuModuleLoad)(&loaded.module, code->path), "cannot load the kernel"));
    return driver_status(DRIVER(cuModuleGetFunction)(&loaded.function, loaded.module, code->symbol),
                         "cannot find the kernel");
}

// The library's own runtime has loaded it, so that it shares its variables with the host code.
be_status find_in_library(void *library) {
    const auto find =
        reinterpret_cast<cudaError_t (*)(CUfunction *)>(dlsym(library, "be_this_kernel"));
    const cudaError_t error = find != nullptr ? find(&loaded.function) : cudaErrorSymbolNotFound;
    if (error != cudaSuccess) {
        return be_fail(BE_DEVICE, "cannot find the kernel: %s", cudaGetErrorName(error));
    }
    return BE_OK;
}

be_status open_kernel(const be_code *code, void *library, be_outcome *outcome) {
    loaded.code = code;
    BE_TRY(library == nullptr ? find_in_cubin(code) : find_in_library(library));
    outcome->registers = static_cast<uint32_t>(attribute(CU_FUNC_ATTRIBUTE_NUM_REGS));
    const size_t threads = code->block.x * code->block.y * code->block.z;
    BE_TRY(check_limits(*code, threads, *outcome));
    outcome->shared_bytes =
        static_cast<uint32_t>(attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) + code->shared_bytes);
    BE_TRY(driver_status(DRIVER(cuFuncSetAttribute)(loaded.function,
                                                    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                    static_cast<int>(code->shared_bytes)),
                         "cannot have that much shared memory"));
    int blocks = 0;
    BE_TRY(
        driver_status(DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(
                          &blocks, loaded.function, static_cast<int>(threads), code->shared_bytes),
                      "cannot work out the occupancy"));
    const size_t warps = (threads + 31) / 32;
    outcome->occupancy =
        static_cast<double>(blocks * warps * 32) /
        static_cast<double>(device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor));
    return BE_OK;
}

} // namespace

const be_launcher be_kernel_launcher = {open_kernel, launch};
