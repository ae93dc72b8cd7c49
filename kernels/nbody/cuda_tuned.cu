// All pairs through tiles in shared memory (Nyland, Harris and Prins, GPU Gems 3). A thread pulls
// on four bodies with each one that it reads, so nearly every instruction is arithmetic. The
// sources are cut into slices until there are blocks enough to share out evenly, and a second
// kernel adds the slices' results.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../launch.cuh"
#include "body.cuh"

constexpr unsigned THREADS = 256, TARGETS = 4;
constexpr unsigned BLOCKS_PER_MULTIPROCESSOR = 64;

// For floats, rsqrt spends three more instructions on subnormal numbers. The cube of their result
// would overflow anyway.
static __device__ be_real inverse_root(be_real square) {
#if defined __CUDA_ARCH__ && BE_REAL_BYTES == 4
    be_real result;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(square));
    return result;
#else
    return rsqrt(square);
#endif
}

// blockIdx.y is the slice, which takes every gridDim.y-th tile, and has 3 n results of its own.
static __global__ void __launch_bounds__(THREADS)
    accelerate(const Body *bodies, be_real *results, size_t n, be_real softening_squared) {
    __shared__ Body sources[THREADS];
    const size_t first = size_t{blockIdx.x} * THREADS * TARGETS + threadIdx.x;
    Body targets[TARGETS];
    be_real sums[TARGETS][3] = {};
#pragma unroll
    for (unsigned t = 0; t < TARGETS; t++) {
        targets[t] = bodies[min(first + t * THREADS, n - 1)];
    }
    for (size_t tile = blockIdx.y * THREADS; tile < n; tile += gridDim.y * THREADS) {
        __syncthreads();
        sources[threadIdx.x] = tile + threadIdx.x < n ? bodies[tile + threadIdx.x] : Body{};
        __syncthreads();
#pragma unroll 16
        for (unsigned j = 0; j < THREADS; j++) {
            const Body source = sources[j];
#pragma unroll
            for (unsigned t = 0; t < TARGETS; t++) {
                const be_real dx = source.x - targets[t].x;
                const be_real dy = source.y - targets[t].y;
                const be_real dz = source.z - targets[t].z;
                const be_real inverse =
                    inverse_root(softening_squared + dx * dx + dy * dy + dz * dz);
                const be_real scale = source.mass * inverse * (inverse * inverse);
                sums[t][0] += scale * dx;
                sums[t][1] += scale * dy;
                sums[t][2] += scale * dz;
            }
        }
    }
#pragma unroll
    for (unsigned t = 0; t < TARGETS; t++) {
        const size_t i = first + t * THREADS;
        for (unsigned axis = 0; axis < 3 && i < n; axis++) {
            results[3 * (blockIdx.y * n + i) + axis] = sums[t][axis];
        }
    }
}

static __global__ void add_slices(const be_real *results, be_real *sums, size_t count,
                                  unsigned slices) {
    const size_t i = size_t{blockIdx.x} * THREADS + threadIdx.x;
    if (i < count) {
        be_real sum = 0;
        for (unsigned slice = 0; slice < slices; slice++) {
            sum += results[slice * count + i];
        }
        sums[i] = sum;
    }
}

static dim3 grid_for(size_t n) {
    const size_t groups = ceil_div(n, THREADS * TARGETS);
    const size_t blocks = blocks_to_fill(groups * ceil_div(n, THREADS), BLOCKS_PER_MULTIPROCESSOR);
    return to_dim3({groups, ceil_div(blocks, groups), 1});
}

static be_status applies(const be_call *call) {
    return grid_fits(ceil_div(3 * call->dims[0], THREADS));
}

static size_t workspace_bytes(const be_call *call) {
    const size_t slices = grid_for(call->dims[0]).y;
    return slices > 1 ? slices * 3 * call->dims[0] * sizeof(be_real) : 0;
}

static be_status run(const be_call *call) {
    const size_t n = call->dims[0];
    const dim3 grid = grid_for(n);
    const auto softening = static_cast<be_real>(call->scalars[0]);
    auto *accelerations = static_cast<be_real *>(call->operands[1]);
    auto *results = grid.y > 1 ? static_cast<be_real *>(call->workspace) : accelerations;
    accelerate<<<grid, THREADS>>>(static_cast<const Body *>(call->operands[0]), results, n,
                                  softening * softening);
    if (grid.y > 1) {
        add_slices<<<static_cast<unsigned>(ceil_div(3 * n, THREADS)), THREADS>>>(
            results, accelerations, 3 * n, grid.y);
    }
    return launched();
}

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "nbody",
             .summary = "four bodies for each thread, tiles in shared memory",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .any_real = true},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .run = run),
};
