// cuda_split's first two kernels: they scale each row of A and each column of B, and split every
// element into two FP16 halves. Both are bound by memory. A scale depends on a whole row or column,
// so each is given to threads that can keep most of it in registers until the scale is known.
#pragma once

#include <cuda_fp16.h>

#include "hopper.cuh"
#include "verdict.cuh"

namespace {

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
    unsigned significant[4] = {}, deficit[4] = {}, lossy[4] = {};
    float least = SMALLEST_NORMAL_HALF; // of all four places

    __device__ void measure(Four four) {
#pragma unroll
        for (unsigned i = 0; i < 4; i++) {
            largest[i] = max(largest[i], magnitude(four.at[i]));
        }
    }

    __device__ void count(unsigned i, float original, float scaled, float rest) {
        const float size = fabsf(scaled);
        if (size >= SIGNIFICANT) {
            significant[i]++;
            deficit[i] += deficit_of(size);
        }
        const bool held_by_high = (rest == 0) & (size >= SMALLEST_NORMAL_HALF);
        if ((size < FULL_PRECISION) & (original != 0) & !held_by_high) {
            lossy[i]++;
            least = fminf(least, size);
        }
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
        *reinterpret_cast<uint2 *>(high_address + Halves::PART_BYTES) =
            *reinterpret_cast<uint2 *>(&low);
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

__device__ inline Summary empty_summary() {
    return {0, 0, 0, 0, magnitude(SMALLEST_NORMAL_HALF)};
}

__device__ inline void add_counts(Summary *to, Summary counts) {
    atomicAdd(&to->significant, counts.significant);
    atomicAdd(&to->deficit, counts.deficit);
    if (counts.lossy != 0) {
        atomicAdd(&to->lossy, counts.lossy);
        atomicMin(&to->least, counts.least);
    }
}

constexpr unsigned STEP = Halves::STEP;
constexpr unsigned MOST_ROW_THREADS = 256;
constexpr unsigned ROW_HELD = 4;

// One block for each row of A. The first also clears the findings of the last product.
template <bool ALIGNED>
__global__ void __launch_bounds__(MOST_ROW_THREADS)
    split_rows(Problem p, SplitOperand<Halves> out, Findings *findings) {
    constexpr unsigned THREADS_PER_STEP = STEP / 4;
    __shared__ unsigned largest;
    __shared__ Summary summary;
    let_next_kernel_start();
    if (threadIdx.x == 0) {
        largest = 0;
        summary = empty_summary();
        if (blockIdx.x == 0) {
            *findings = {};
        }
    }
    __syncthreads();

    const size_t row = blockIdx.x;
    const unsigned within_step = threadIdx.x % THREADS_PER_STEP * 4;
    Splitter s;
    s.run<ROW_HELD>(
        threadIdx.x / THREADS_PER_STEP, blockDim.x / THREADS_PER_STEP, out.steps,
        [&](unsigned step) {
            return load_four<ALIGNED>(p.a + row * p.k, step * STEP + within_step, p.k);
        },
        [&] {
            const unsigned in_warp =
                warp_max(max(max(s.largest[0], s.largest[1]), max(s.largest[2], s.largest[3])));
            if (this_lane() == 0) {
                atomicMax(&largest, in_warp);
            }
            __syncthreads();
            s.scale[0] = s.scale[1] = s.scale[2] = s.scale[3] = scale_for(largest).up;
        },
        [&](unsigned step) {
            return out.panel(row / PANEL_WIDTH, step) +
                   Halves::offset_in_a(row % PANEL_WIDTH, within_step);
        });

    const auto total = [](const unsigned(&counts)[4]) {
        return warp_sum(counts[0] + counts[1] + counts[2] + counts[3]);
    };
    const Summary in_warp = {0, total(s.significant), total(s.deficit), total(s.lossy),
                             warp_min(magnitude(s.least))};
    if (this_lane() == 0) {
        add_counts(&summary, in_warp);
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        summary.unscale = scale_for(largest).down;
        out.summaries[row] = summary;
    }
}

constexpr unsigned STRIP_COLUMNS = 32;
constexpr unsigned STRIP_THREADS = STEP * STRIP_COLUMNS / 4;
constexpr unsigned STRIP_HELD = 8;
constexpr unsigned MOST_CLUSTER_BLOCKS = 8;

// The greatest of a word of shared memory over a strip's blocks, once all have written theirs. All
// threads call it, and those that `read` get it.
template <bool IS_CLUSTER>
__device__ inline unsigned greatest(const unsigned *word, unsigned blocks, bool reads) {
    unsigned found = 0;
    if constexpr (IS_CLUSTER) {
        cluster_arrive();
        cluster_wait();
#pragma unroll
        for (unsigned block = 0; reads && block < MOST_CLUSTER_BLOCKS; block++) {
            found = max(found, load_from_block(shared_address(word), min(block, blocks - 1)));
        }
    } else {
        __syncthreads();
        found = reads ? *word : 0;
    }
    return found;
}

// A strip of B's columns gets one block, or on Hopper a cluster whose blocks take the steps in
// turn.
template <bool ALIGNED, bool SEVERAL>
__global__ void __launch_bounds__(STRIP_THREADS, 2)
    split_columns(Problem p, SplitOperand<Halves> out, unsigned blocks) {
    constexpr bool IS_CLUSTER = SEVERAL && ON_HOPPER;
    constexpr unsigned THREADS_PER_ROW = STRIP_COLUMNS / 4;
    __shared__ unsigned largest[STRIP_COLUMNS];
    __shared__ Summary counts[STRIP_COLUMNS];
    __shared__ float scales[STRIP_COLUMNS];
    let_next_kernel_start();
    const bool keeps_column = threadIdx.x < STRIP_COLUMNS;
    const unsigned rank = blockIdx.x % blocks;
    const size_t strip = size_t{blockIdx.x / blocks} * STRIP_COLUMNS;
    Summary *summary = out.summaries + strip + threadIdx.x;
    if (keeps_column) {
        largest[threadIdx.x] = 0;
        counts[threadIdx.x] = empty_summary();
        if (rank == 0) {
            *summary = empty_summary();
        }
    }
    __syncthreads();

    const unsigned within_strip = threadIdx.x % THREADS_PER_ROW * 4;
    const unsigned within_step = threadIdx.x / THREADS_PER_ROW;
    const size_t column = strip + within_strip;
    Splitter s;
    s.run<STRIP_HELD>(
        rank, SEVERAL ? blocks : 1, out.steps,
        [&](unsigned step) {
            const size_t row = step * STEP + within_step;
            return load_four<ALIGNED>(p.b + row * p.n, column, row < p.k ? p.n : 0);
        },
        [&] {
#pragma unroll
            for (unsigned i = 0; i < 4; i++) {
                atomicMax(&largest[within_strip + i], s.largest[i]);
            }
            const Scale scale =
                scale_for(greatest<IS_CLUSTER>(largest + threadIdx.x, blocks, keeps_column));
            if (keeps_column) {
                scales[threadIdx.x] = scale.up;
                if (rank == 0) {
                    summary->unscale = scale.down;
                }
            }
            __syncthreads();
            if constexpr (IS_CLUSTER) {
                cluster_arrive_relaxed();
            }
#pragma unroll
            for (unsigned i = 0; i < 4; i++) {
                s.scale[i] = scales[within_strip + i];
            }
        },
        [&](unsigned step) {
            return out.panel(column / PANEL_WIDTH, step) +
                   Halves::offset_in_b(within_step, column % PANEL_WIDTH);
        });

#pragma unroll
    for (unsigned i = 0; i < 4; i++) {
        add_counts(&counts[within_strip + i],
                   {0, s.significant[i], s.deficit[i], s.lossy[i], magnitude(s.least)});
    }
    __syncthreads();
    if (keeps_column) {
        add_counts(summary, counts[threadIdx.x]);
    }
    if constexpr (IS_CLUSTER) { // a block must stay until the others have read its shared memory
        cluster_wait();
    }
    end_after_previous_kernel(); // it runs beside split_rows
}

} // namespace
