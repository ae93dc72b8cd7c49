// Each distance serves both bodies of its pair, which takes 17 instructions where two pulls apart
// take 26. A warp keeps a group of bodies in its registers, and meets the others 32 at a time. Each
// of those goes round the lanes with its own sum, so no two lanes add to the same one. The sums
// are added up by atomics, so their last digits may differ between calls.
//
// Few bodies would leave most of the card idle that way. They get a warp each instead.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../overlap.cuh"
#include "../warp.cuh"
#include "body.cuh"

namespace {

constexpr unsigned AXES = 3;

struct Problem {
    const Body *bodies;
    be_real *accelerations;
    size_t n;
    be_real softening_squared;

    // Those past the end have no mass.
    __device__ Body body(size_t i) const {
        return i < n ? bodies[i] : Body{};
    }
};

// For floats, rsqrt spends three more instructions on subnormal numbers. The cube of their result
// would overflow anyway.
__device__ be_real inverse_root(be_real square) {
#if defined __CUDA_ARCH__ && BE_REAL_BYTES == 4
    be_real result;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(square));
    return result;
#else
    return rsqrt(square);
#endif
}

struct Separation {
    be_real along[AXES], inverse_cube;

    __device__ Separation(Body from, Body to, be_real softening_squared)
        : along{to.x - from.x, to.y - from.y, to.z - from.z} {
        const be_real inverse = inverse_root(softening_squared + along[0] * along[0] +
                                             along[1] * along[1] + along[2] * along[2]);
        inverse_cube = inverse * inverse * inverse;
    }

    __device__ void add_pull(be_real mass, be_real (&sum)[AXES]) const {
        const be_real scale = mass * inverse_cube;
#pragma unroll
        for (unsigned axis = 0; axis < AXES; axis++) {
            sum[axis] += scale * along[axis];
        }
    }
};

// ---- Few bodies ----

constexpr unsigned FEW_THREADS = 128;

__global__ void __launch_bounds__(FEW_THREADS) accelerate_few(Problem problem) {
    const unsigned i = blockIdx.x * (FEW_THREADS / LANES) + this_warp();
    const Body target = problem.body(i);
    be_real sum[AXES] = {};
    for (unsigned j = this_lane(); j < static_cast<unsigned>(problem.n); j += LANES) {
        const Body source = problem.bodies[j];
        Separation(target, source, problem.softening_squared).add_pull(source.mass, sum);
    }
#pragma unroll
    for (unsigned axis = 0; axis < AXES; axis++) {
        const be_real total = warp_sum(sum[axis]);
        if (this_lane() == 0 && i < problem.n) {
            problem.accelerations[AXES * i + axis] = total;
        }
    }
}

// ---- Many bodies ----

constexpr unsigned CLEAR_THREADS = 256;
constexpr unsigned RESIDENT_WARPS = sizeof(be_real) == sizeof(float) ? 20 : 16;
constexpr unsigned BLOCKS_PER_MULTIPROCESSOR = 512; // so that all end at about the same time

__global__ void clear(Problem problem) {
    let_next_kernel_start();
    const size_t i = size_t{blockIdx.x} * CLEAR_THREADS + threadIdx.x;
    if (i < AXES * problem.n) {
        problem.accelerations[i] = 0;
    }
}

__device__ void add_to_body(Problem problem, size_t i, const be_real (&sum)[AXES]) {
    wait_for_previous_kernel(); // which clears the sums
#pragma unroll
    for (unsigned axis = 0; axis < AXES; axis++) {
        if (i < problem.n) {
            atomicAdd(&problem.accelerations[AXES * i + axis], sum[axis]);
        }
    }
}

// Even and odd registers lie in two banks, and an instruction waits if it needs two from the same.
// In this order, a visitor's coordinates are loaded into the other bank than a Body's.
struct alignas(16) Visitor {
    be_real y, x, mass, z;
};

// The groups stand in a ring, and each meets itself and the half of the ring that follows it. A
// group has OWN rows of 32 bodies. blockIdx.x is the group, and blockIdx.y a share of its meetings.
template <unsigned OWN>
__global__ void __launch_bounds__(LANES, resident_blocks(LANES, RESIDENT_WARPS))
    accelerate_pairs(Problem problem) {
    __shared__ Visitor visitors[2 * LANES]; // twice over, so that a lane's turn needs no remainder
    const unsigned groups = gridDim.x;
    const unsigned first_row = blockIdx.x * OWN;
    Body own[OWN];
    be_real sums[OWN][AXES] = {};
#pragma unroll
    for (unsigned k = 0; k < OWN; k++) {
        own[k] = problem.body(size_t{first_row + k} * LANES + threadIdx.x);
    }
    // Of two groups that stand opposite each other, the first has the meeting.
    const unsigned rows = ((groups - (blockIdx.x < groups / 2 ? 0 : 1)) / 2 + 1) * OWN;
    for (unsigned row = blockIdx.y; row < rows; row += gridDim.y) {
        const size_t visitor = size_t{(first_row + row) % (groups * OWN)} * LANES + threadIdx.x;
        __syncwarp();
        const Body body = problem.body(visitor);
        visitors[threadIdx.x] = visitors[LANES + threadIdx.x] = {body.y, body.x, body.mass, body.z};
        __syncwarp();
        be_real visitors_sum[AXES] = {};
#pragma unroll 1
        for (unsigned turn = 0; turn < LANES; turn++) {
            const Visitor seen = visitors[threadIdx.x + turn];
            const Body other = {seen.x, seen.y, seen.z, seen.mass};
#pragma unroll
            for (unsigned k = 0; k < OWN; k++) {
                const Separation separation(own[k], other, problem.softening_squared);
                separation.add_pull(-own[k].mass, visitors_sum);
                separation.add_pull(other.mass, sums[k]);
            }
#pragma unroll
            for (be_real &part : visitors_sum) {
                part = __shfl_sync(ALL_LANES, part, threadIdx.x + 1);
            }
        }
        if (row >= OWN) { // within the group, every pair comes up twice
            add_to_body(problem, visitor, visitors_sum);
        }
    }
#pragma unroll
    for (unsigned k = 0; k < OWN; k++) {
        add_to_body(problem, size_t{first_row + k} * LANES + threadIdx.x, sums[k]);
    }
}

template <unsigned OWN> be_status run_pairs(Problem problem) {
    const size_t groups = ceil_div(problem.n, OWN * LANES);
    const size_t rows = (groups / 2 + 1) * OWN;
    const size_t blocks = blocks_to_fill(groups * rows, BLOCKS_PER_MULTIPROCESSOR);
    const size_t shares = ceil_div(rows, ceil_div(groups * rows, blocks));
    clear<<<static_cast<unsigned>(ceil_div(AXES * problem.n, CLEAR_THREADS)), CLEAR_THREADS>>>(
        problem);
    BE_TRY(launched());
    return launch(accelerate_pairs<OWN>, Start::EARLY, {to_dim3({groups, shares, 1}), LANES},
                  problem);
}

be_status applies(const be_call *call) {
    return grid_fits(ceil_div(call->dims[0], LANES));
}

be_status run(const be_call *call) {
    const auto softening = static_cast<be_real>(call->scalars[0]);
    const Problem problem = {static_cast<const Body *>(call->operands[0]),
                             static_cast<be_real *>(call->operands[1]), call->dims[0],
                             softening * softening};
    // A larger group takes fewer instructions for a pair, but there are fewer groups to share out.
    constexpr size_t MOST_FEW = 256, MOST_IN_SMALL_GROUPS = 8000;
    constexpr unsigned SMALL_GROUP = 2, LARGE_GROUP = 32 / sizeof(be_real);
    if (problem.n > MOST_FEW) {
        return problem.n > MOST_IN_SMALL_GROUPS ? run_pairs<LARGE_GROUP>(problem)
                                                : run_pairs<SMALL_GROUP>(problem);
    }
    accelerate_few<<<static_cast<unsigned>(ceil_div(problem.n, FEW_THREADS / LANES)),
                     FEW_THREADS>>>(problem);
    return launched();
}

} // namespace

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "nbody",
             .summary = "each distance serves both bodies of its pair",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_FP32,
             .any_real = true},
    BE_CODE(.applies = applies, .run = run),
};
