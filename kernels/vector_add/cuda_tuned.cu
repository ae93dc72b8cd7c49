// Vector add with 16-byte accesses. Memory runs at full speed only with enough bytes in flight,
// and the 4 that a thread of cuda_naive asks for at a time are too few. Here each thread asks for
// four floats at once. Nothing is used twice, so the accesses are also marked as streaming, which
// makes the caches drop them first.
#include "launch.cuh"

static __global__ void add(const float *a, const float *b, float *c, size_t n) {
    const size_t i = (static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x) * 4;
    if (i + 4 <= n) {
        const float4 x = __ldcs(reinterpret_cast<const float4 *>(a + i));
        const float4 y = __ldcs(reinterpret_cast<const float4 *>(b + i));
        __stcs(reinterpret_cast<float4 *>(c + i), {x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w});
    } else {
        for (size_t last = i; last < n; last++) {
            c[last] = a[last] + b[last];
        }
    }
}

static size_t blocks(const be_call *call) {
    return ceil_div(call->dims[0], 4 * call->params[0].x);
}

static be_status applies(const be_call *call) {
    BE_TRY(block_fits(add, call->params[0]));
    return grid_fits(blocks(call));
}

static be_status run(const be_call *call) {
    add<<<static_cast<unsigned>(blocks(call)), to_dim3(call->params[0])>>>(
        static_cast<const float *>(call->operands[0]),
        static_cast<const float *>(call->operands[1]), static_cast<float *>(call->operands[2]),
        call->dims[0]);
    return launched();
}

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "vector_add",
             .summary = "16-byte streaming accesses",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .params = "block=1024"},
    .applies = applies,
    .run = run,
};
