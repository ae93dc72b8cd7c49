// Loads and launches a user's cubin. That takes the driver's own interface, which is looked up at
// run time: a program linked to it would not start on a machine without a driver.
#include <cuda.h>
#include <dlfcn.h>

#include "launch.cuh"
#include "worker/cuda/parts.cuh"

#define DRIVER(function)                                                                           \
    ([] {                                                                                          \
        static void *const address = dlsym(dlopen("libcuda.so.1", RTLD_NOW), #function);           \
        return reinterpret_cast<decltype(&function)>(address);                                     \
    }())

namespace {

struct {
    CUmodule module;
    CUfunction function;
    be_user_code code;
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

size_t limit(cudaDeviceAttr which) {
    return static_cast<size_t>(device_attribute(which));
}

be_status check_limits(const be_user_code &code, size_t threads, const be_outcome &outcome) {
    BE_TRY(within("the block's thread count", threads, limit(cudaDevAttrMaxThreadsPerBlock)));
    const size_t most = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    if (threads > most) {
        return be_fail(BE_UNSUPPORTED,
                       "a block of %zu threads is over this kernel's limit of %zu, set by its %u "
                       "registers a thread or by its launch bounds",
                       threads, most, outcome.registers);
    }
    BE_TRY(within("the block's z", code.block.z, limit(cudaDevAttrMaxBlockDimZ)));
    BE_TRY(within("the grid's x", code.grid.x, limit(cudaDevAttrMaxGridDimX)));
    BE_TRY(within("the grid's y", code.grid.y, limit(cudaDevAttrMaxGridDimY)));
    BE_TRY(within("the grid's z", code.grid.z, limit(cudaDevAttrMaxGridDimZ)));
    return within("the block's shared memory in bytes",
                  attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) + code.shared_bytes,
                  limit(cudaDevAttrMaxSharedMemoryPerBlockOptin));
}

be_status launch(const be_call *call) {
    be_user_code &code = loaded.code;
    void *arguments[BE_MAX_ARGUMENTS];
    for (size_t i = 0; i < code.argument_count; i++) {
        be_kernel_argument &argument = code.arguments[i];
        arguments[i] =
            argument.operand < BE_MAX_OPERANDS
                ? static_cast<void *>(const_cast<void **>(&call->operands[argument.operand]))
                : &argument.value;
    }
    const dim3 grid = to_dim3(code.grid);
    const dim3 block = to_dim3(code.block);
    return driver_status(DRIVER(cuLaunchKernel)(
                             loaded.function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                             static_cast<unsigned>(code.shared_bytes), nullptr, arguments, nullptr),
                         "the launch failed");
}

} // namespace

be_status be_load_kernel(const be_user_code *code, be_variant *variant, be_outcome *outcome) {
    if (loaded.module != nullptr) { // so that every case starts with fresh __device__ variables
        DRIVER(cuModuleUnload)(loaded.module);
        loaded.module = nullptr;
    }
    loaded.code = *code;
    BE_TRY(
        driver_status(DRIVER(cuModuleLoad)(&loaded.module, code->path), "cannot load the kernel"));
    BE_TRY(driver_status(DRIVER(cuModuleGetFunction)(&loaded.function, loaded.module, code->symbol),
                         "cannot find the kernel"));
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
    outcome->occupancy = blocks * static_cast<double>(ceil_div(threads, 32) * 32) /
                         device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
    *variant = {.run = launch};
    return BE_OK;
}
