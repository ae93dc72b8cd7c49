// cuda_split's first two kernels: they scale each row of A and each column of B, and split every
// element into two FP16 halves. Both are bound by memory. A scale depends on a whole row or column,
// so each is given to threads that can keep most of it in registers until the scale is known.
#pragma once

#include <cuda_fp16.h>

#include "hopper.cuh"
#include "panels.cuh"

namespace {

// Scaling puts the largest magnitude in [2^14, 2^15), as high as FP16 can round it without
// overflow. repair.cuh derives its error bound from these limits.
constexpr int TOP_EXPONENT = 14;
constexpr float LARGE = 0x1p7f;
constexpr float FULL_PRECISION = 0x1p-2f; // below it, the low half runs out of exponents
constexpr float SMALLEST_NORMAL_HALF = 0x1p-14f;

// As integers, magnitudes keep their order, and Inf and NaN come above all the others.
__device__ inline unsigned magnitude(float x) {
    return __float_as_uint(fabsf(x));
}

struct Scale {
    float up, down;
};

__device__ inline Scale scale_for(unsigned largest) {
    const int exponent = static_cast<int>(largest >> 23) - 127;
    const int shift = largest == 0 ? 0 : min(TOP_EXPONENT - exponent, 126);
    return {__int_as_float((127 + shift) << 23),
            exponent == 128 ? INFINITY : __int_as_float((127 - shift) << 23)};
}

struct Four {
    float at[4];
};

// Elements first to first + 3 of a row, with zeros from `length` on.
template <bool ALIGNED>
__device__ inline Four load_four(const float *row, size_t first, size_t length) {
    Four four = {};
    if constexpr (ALIGNED) {
        if (first < length) {
            const float4 v = __ldg(reinterpret_cast<const float4 *>(row + first));
            four = {v.x, v.y, v.z, v.w};
        }
    } else {
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            if (first + i < length) {
                four.at[i] = __ldg(row + first + i);
            }
        }
    }
    return four;
}

// One thread's share of the splitting. It works on four neighbours at a time, and keeps a scale
// and counts for each of the four places.
struct Splitter {
    unsigned largest[4] = {};
    float scale[4];
    unsigned large[4] = {};
    unsigned lossy[4] = {};

    __device__ void measure(Four four) {
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            largest[i] = max(largest[i], magnitude(four.at[i]));
        }
    }

    __device__ void count(unsigned i, float original, float scaled, float rest) {
        const float size = fabsf(scaled);
        const bool held_by_high = (rest == 0) & (size >= SMALLEST_NORMAL_HALF);
        large[i] += size >= LARGE;
        lossy[i] += (size < FULL_PRECISION) & (original != 0) & !held_by_high;
    }

    __device__ void split(Four four, char *high_address) {
        struct alignas(8) {
            __half2 pair[2];
        } high, low;
#pragma unroll
        for (unsigned i = 0; i < 4; i += 2) {
            const float x = four.at[i] * scale[i];
            const float y = four.at[i + 1] * scale[i + 1];
            high.pair[i / 2] = __floats2half2_rn(x, y);
            const float x_rest = x - __low2float(high.pair[i / 2]);
            const float y_rest = y - __high2float(high.pair[i / 2]);
            low.pair[i / 2] = __floats2half2_rn(x_rest, y_rest);
            count(i, four.at[i], x, x_rest);
            count(i + 1, four.at[i + 1], y, y_rest);
        }
        *reinterpret_cast<uint2 *>(high_address) = *reinterpret_cast<uint2 *>(&high);
        *reinterpret_cast<uint2 *>(high_address + HALF_BYTES) = *reinterpret_cast<uint2 *>(&low);
    }

    // Splits load(step) into address(step) for step = first, first + stride, ... below `steps`.
    // agree() turns `largest` into `scale`. The first HELD loads wait for it in registers, and
    // the others are made again, mostly from cache.
    template <unsigned HELD, typename Load, typename Agree, typename Address>
    __device__ void run(unsigned first, unsigned stride, unsigned steps, Load load, Agree agree,
                        Address address) {
        Four held[HELD];
#pragma unroll
        for (unsigned i = 0; i < HELD; i++) {
            held[i] = load(first + i * stride);
        }
#pragma unroll 4
        for (unsigned step = first + HELD * stride; step < steps; step += stride) {
            measure(load(step));
        }
#pragma unroll
        for (unsigned i = 0; i < HELD; i++) {
            measure(held[i]);
        }
        agree();
#pragma unroll
        for (unsigned i = 0; i < HELD; i++) {
            if (first + i * stride < steps) {
                split(held[i], address(first + i * stride));
            }
        }
        for (unsigned next = first + HELD * stride; next < steps; next += HELD * stride) {
#pragma unroll
            for (unsigned i = 0; i < HELD; i++) {
                held[i] = load(next + i * stride);
            }
#pragma unroll
            for (unsigned i = 0; i < HELD; i++) {
                if (next + i * stride < steps) {
                    split(held[i], address(next + i * stride));
                }
            }
        }
    }
};

constexpr unsigned ROW_THREADS = 256;
constexpr unsigned ROW_HELD = 4;

// One block for each row of A.
template <bool ALIGNED>
__global__ void __launch_bounds__(ROW_THREADS) split_rows(Problem p, SplitOperand out) {
    if constexpr (ON_HOPPER) {
        constexpr unsigned THREADS_PER_STEP = STEP / 4;
        __shared__ unsigned largest, large, lossy;
        let_next_kernel_start();
        if (threadIdx.x == 0) {
            largest = large = lossy = 0;
        }
        __syncthreads();

        const size_t row = blockIdx.x;
        const unsigned within_step = threadIdx.x % THREADS_PER_STEP * 4;
        const bool leads_warp = threadIdx.x % 32 == 0;
        Splitter s;
        s.run<ROW_HELD>(
            threadIdx.x / THREADS_PER_STEP, ROW_THREADS / THREADS_PER_STEP, out.steps,
            [&](unsigned step) {
                return load_four<ALIGNED>(p.a + row * p.k, step * STEP + within_step, p.k);
            },
            [&] {
                const unsigned in_warp =
                    warp_max(max(max(s.largest[0], s.largest[1]), max(s.largest[2], s.largest[3])));
                if (leads_warp) {
                    atomicMax(&largest, in_warp);
                }
                __syncthreads();
                s.scale[0] = s.scale[1] = s.scale[2] = s.scale[3] = scale_for(largest).up;
            },
            [&](unsigned step) {
                return out.panel(row / PANEL_WIDTH, step) +
                       offset_in_half(row % PANEL_WIDTH, within_step);
            });

        const auto warp_total = [](const unsigned(&counts)[4]) {
            return warp_sum(counts[0] + counts[1] + counts[2] + counts[3]);
        };
        const unsigned large_in_warp = warp_total(s.large);
        const unsigned lossy_in_warp = warp_total(s.lossy);
        if (leads_warp) {
            atomicAdd(&large, large_in_warp);
            atomicAdd(&lossy, lossy_in_warp);
        }
        __syncthreads();
        if (threadIdx.x == 0) {
            out.summaries[row] = {scale_for(largest).down, large, lossy};
        }
    }
}

constexpr unsigned STRIP_COLUMNS = 32;
constexpr unsigned STRIP_BLOCKS = 8;
constexpr unsigned STRIP_THREADS = STEP * STRIP_COLUMNS / 4;
constexpr unsigned STRIP_HELD = 8;

// One cluster for each strip of B's columns; its blocks take the steps in turn.
template <bool ALIGNED>
__global__ void __launch_bounds__(STRIP_THREADS, 2) split_columns(Problem p, SplitOperand out) {
    if constexpr (ON_HOPPER) {
        constexpr unsigned THREADS_PER_ROW = STRIP_COLUMNS / 4;
        __shared__ unsigned largest[STRIP_COLUMNS], large[STRIP_COLUMNS], lossy[STRIP_COLUMNS];
        __shared__ float scales[STRIP_COLUMNS];
        let_next_kernel_start();
        const bool keeps_column = threadIdx.x < STRIP_COLUMNS;
        if (keeps_column) {
            largest[threadIdx.x] = large[threadIdx.x] = lossy[threadIdx.x] = 0;
        }
        __syncthreads();

        const unsigned rank = blockIdx.x % STRIP_BLOCKS;
        const size_t strip = size_t{blockIdx.x / STRIP_BLOCKS} * STRIP_COLUMNS;
        const unsigned within_strip = threadIdx.x % THREADS_PER_ROW * 4;
        const unsigned within_step = threadIdx.x / THREADS_PER_ROW;
        const size_t column = strip + within_strip;
        const unsigned line = column % PANEL_WIDTH / 64 * STEP + within_step;
        Summary *summary = out.summaries + strip + threadIdx.x;
        Splitter s;
        s.run<STRIP_HELD>(
            rank, STRIP_BLOCKS, out.steps,
            [&](unsigned step) {
                const size_t row = step * STEP + within_step;
                return load_four<ALIGNED>(p.b + row * p.n, column, row < p.k ? p.n : 0);
            },
            [&] {
#pragma unroll
                for (unsigned i = 0; i < 4; i++) {
                    atomicMax(&largest[within_strip + i], s.largest[i]);
                }
                if (keeps_column && rank == 0) {
                    *summary = {};
                }
                cluster_arrive();
                cluster_wait();
                if (keeps_column) {
                    unsigned in_cluster = 0;
#pragma unroll
                    for (unsigned block = 0; block < STRIP_BLOCKS; block++) {
                        in_cluster =
                            max(in_cluster,
                                load_from_block(shared_address(&largest[threadIdx.x]), block));
                    }
                    const Scale scale = scale_for(in_cluster);
                    scales[threadIdx.x] = scale.up;
                    if (rank == 0) {
                        summary->unscale = scale.down;
                    }
                }
                __syncthreads();
                cluster_arrive_relaxed();
#pragma unroll
                for (unsigned i = 0; i < 4; i++) {
                    s.scale[i] = scales[within_strip + i];
                }
            },
            [&](unsigned step) {
                return out.panel(column / PANEL_WIDTH, step) + offset_in_half(line, column % 64);
            });

#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            atomicAdd(&large[within_strip + i], s.large[i]);
            if (s.lossy[i] != 0) {
                atomicAdd(&lossy[within_strip + i], s.lossy[i]);
            }
        }
        __syncthreads();
        if (keeps_column) {
            atomicAdd(&summary->large, large[threadIdx.x]);
            atomicAdd(&summary->lossy, lossy[threadIdx.x]);
        }
        // A block must stay until the others have read its shared memory.
        cluster_wait();
        // This kernel runs beside split_rows. Ending after it lets the next wait for both at once.
        if (blockIdx.x == gridDim.x - 1) {
            wait_for_previous_kernel();
        }
    }
}

} // namespace
