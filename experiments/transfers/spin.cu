// A vector add that then spins until SPIN_US microseconds have passed since it began.
__device__ unsigned long long now_ns() {
    unsigned long long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

__global__ void spin(const float *a, const float *b, float *c, size_t n) {
    const unsigned long long start = now_ns();
    if (threadIdx.x < n) {
        c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
    }
    while (now_ns() - start < 1000ULL * SPIN_US) {
    }
}
