// The CUDA twins of add.c.
#include <cstdio>
#include <cuda_fp16.h>

#define ARGUMENTS const float *a, const float *b, float *c, int n
#define INDEX (static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x))

__device__ void add(ARGUMENTS, int i) {
    if (i < n) {
        c[i] = a[i] + b[i];
    }
}

extern "C" __global__ void right(const float *a, const float *b, float *c, size_t n) {
    add(a, b, c, static_cast<int>(n), INDEX);
}

__global__ void has_nan(ARGUMENTS) {
    add(a, b, c, n, INDEX);
    if (INDEX == 7 || INDEX == 9) {
        c[INDEX] = nanf("");
    }
}

__global__ void zeros(ARGUMENTS) {
    if (INDEX < n) {
        c[INDEX] = 0;
    }
}

__global__ void nothing(ARGUMENTS) {}

__global__ void no_bounds(ARGUMENTS) {
    c[INDEX] = a[INDEX] + b[INDEX];
}

__global__ void underruns(ARGUMENTS) {
    add(a, b, c, n, INDEX);
    c[-1] = 0;
}

__global__ void thread_index(ARGUMENTS) {
    add(a, b, c, n, threadIdx.x);
}

__global__ void fixed_block(ARGUMENTS) {
    add(a, b, c, n, blockIdx.x * 256 + threadIdx.x);
}

__global__ void whole_blocks(ARGUMENTS) {
    add(a, b, c, n / blockDim.x * blockDim.x, INDEX);
}

__global__ void overwrites(const float *a, float *b, float *c, int n) {
    add(a, b, c, n, INDEX);
    if (INDEX == 5) {
        b[5] = 0;
    }
}

__device__ int calls[1 << 17];

__global__ void tires(ARGUMENTS) {
    if (calls[INDEX]++ < 3) {
        add(a, b, c, n, INDEX);
    }
}

__global__ void flickers(ARGUMENTS) {
    add(a, b, c, n, INDEX);
    if (INDEX == 0) {
        c[0] += static_cast<float>(++calls[0] % 3);
    }
}

__global__ void accumulates(ARGUMENTS) {
    if (INDEX < n) {
        c[INDEX] += a[INDEX] + b[INDEX];
    }
}

__global__ void in_half(ARGUMENTS) {
    if (INDEX < n) {
        c[INDEX] = __half2float(__float2half(a[INDEX])) + __half2float(__float2half(b[INDEX]));
    }
}

__global__ void null_write(ARGUMENTS) {
    add(a, b, n > 0 ? nullptr : c, n, INDEX);
}

// For some ten seconds, so that it ends by itself whatever happens to the worker.
__global__ void hangs(ARGUMENTS) {
    for (const long long start = clock64(); clock64() - start < 15'000'000'000;) {
    }
}

__global__ void chatters(ARGUMENTS) {
    if (INDEX < 100) {
        printf("%2000d\n", INDEX);
    }
    add(a, b, c, n, INDEX);
}

// A launch without clusters of this shape is refused, or on older cards the kernel stops itself.
#if __CUDA_ARCH__ >= 900
__global__ void __cluster_dims__(7) refused(ARGUMENTS) {}
#else
__global__ void refused(ARGUMENTS) {
    __trap();
}
#endif

// Every value depends on all the others, round after round, so none can leave its register.
__global__ void many_registers(ARGUMENTS) {
    constexpr int COUNT = 100;
    float kept[COUNT] = {};
    for (int round = 0; round < n; round++) {
#pragma unroll
        for (int i = 0; i < COUNT; i++) {
            kept[i] = kept[i] * kept[(i + 1) % COUNT] + a[INDEX % n];
        }
    }
    c[INDEX % n] = kept[0];
}
