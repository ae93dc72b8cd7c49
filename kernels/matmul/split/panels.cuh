// The split operands, as they lie in the workspace between cuda_split's kernels.
//
// A panel holds 128 rows of A, or 128 columns of B, for one step along k: first the highest part of
// each element, then the next. It is stored exactly as Hopper's tensor cores want it in shared
// memory, so one contiguous copy fetches it, whatever the shape and alignment of the matrix.
//
// Padding along k is zero. Other padding is never written: it only reaches elements of C that are
// never stored.
#pragma once

#include "../problem.cuh"

namespace {

#ifdef __CUDA_ARCH__
constexpr bool HAS_MMA = __CUDA_ARCH__ >= 800;
#else
constexpr bool HAS_MMA = false;
#endif

constexpr unsigned PANEL_WIDTH = 128;
constexpr unsigned LINE_VALUES = 64, LINE_BYTES = 2 * LINE_VALUES;

// A part is made of lines of 64 values. The 16-byte pieces of a line are permuted by its number, so
// that the same piece of eight lines lies in eight different groups of banks.
template <unsigned PARTS_, unsigned STEP_> struct PanelLayout {
    static constexpr unsigned PARTS = PARTS_, STEP = STEP_;
    static constexpr unsigned LINES = PANEL_WIDTH * STEP / LINE_VALUES;
    static constexpr unsigned PART_BYTES = LINES * LINE_BYTES, PANEL_BYTES = PARTS * PART_BYTES;

    __device__ static unsigned offset(unsigned line, unsigned value) {
        return line * LINE_BYTES + (value * 2 ^ line % 8 * 16);
    }

    // With a step shorter than a line, rows that are LINES apart share one.
    __device__ static unsigned offset_in_a(unsigned row, unsigned k) {
        return offset(row % LINES, row / LINES * STEP + k);
    }

    // The step's rows of the first 64 columns come first, and then those of the rest.
    __device__ static unsigned offset_in_b(unsigned k, unsigned column) {
        return offset(column / LINE_VALUES * STEP + k, column % LINE_VALUES);
    }
};

// Two FP16 numbers hold 22 bits of an element, if it is not far below its row's largest.
struct Halves : PanelLayout<2, 64> {};

// Three BF16 numbers hold all of it. They take twice as many products, so a step is half as long.
struct Thirds : PanelLayout<3, 32> {
    static constexpr float EXTRA_SCALE = 0x1p33f; // as much as the longest sum has room for
};

template <typename Format> constexpr bool IS_HALVES = Format::PARTS == Halves::PARTS;

// What splitting learned about one row of A or one column of B. The sizes are those after scaling.
struct Summary {
    float unscale;        // the power of two that undoes its scaling; infinite for Inf or NaN
    unsigned significant; // elements within 2^-24 of the largest
    unsigned deficit;     // how far these lie below 2^15 in all, in eighths of a binade
    unsigned lossy;       // elements too small for Halves
    unsigned least;       // the bits of the least of those
};

template <typename Format> struct SplitOperand {
    char *panels;
    Summary *summaries;
    unsigned steps;

    __device__ char *panel(size_t index, unsigned step) const {
        return panels + (index * steps + step) * Format::PANEL_BYTES;
    }

    __device__ char *place_in_a(size_t row, unsigned k) const {
        return panel(row / PANEL_WIDTH, k / Format::STEP) +
               Format::offset_in_a(row % PANEL_WIDTH, k % Format::STEP);
    }

    __device__ char *place_in_b(unsigned k, size_t column) const {
        return panel(column / PANEL_WIDTH, k / Format::STEP) +
               Format::offset_in_b(k % Format::STEP, column % PANEL_WIDTH);
    }
};

template <typename Format> struct SplitOperands { SplitOperand<Format> a, b; };

// A product of two parts, by their numbers.
struct Term {
    unsigned a, b;
};

// The products that reach FP32's last bit, the smallest first.
template <typename Format> constexpr unsigned TERMS = Format::PARTS *(Format::PARTS + 1) / 2;

template <typename Format> __device__ constexpr Term term(unsigned index) {
    constexpr Term ALL[] = {{2, 0}, {0, 2}, {1, 1}, {1, 0}, {0, 1}, {0, 0}};
    return ALL[TERMS<Thirds> - TERMS<Format> + index];
}

// A warp's four 8x8 blocks of 16-bit values. Lanes 8 i to 8 i + 7 name the rows of block i.
template <bool TRANSPOSED = false> __device__ inline uint4 load_fragment(unsigned address) {
    uint4 fragment;
    if constexpr (TRANSPOSED) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(fragment.x), "=r"(fragment.y), "=r"(fragment.z), "=r"(fragment.w)
                     : "r"(address)
                     : "memory");
    } else {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(fragment.x), "=r"(fragment.y), "=r"(fragment.z), "=r"(fragment.w)
                     : "r"(address)
                     : "memory");
    }
    return fragment;
}

} // namespace
