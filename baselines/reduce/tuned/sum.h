/* The sum of one chunk, for each_isa.h. */

/* x is at the start of a cache line. */
BE_TARGET static double BE_NAMED(sum)(const be_real *x, size_t n) {
    typedef BE_VECTOR_OF(be_real) vector;
    enum { LANES = sizeof(vector) / sizeof(be_real), STEP = SUMS_EACH * LANES };
    const size_t length = n / (STREAMS * STEP) * STEP;
    vector sums[STREAMS * SUMS_EACH] = {{0}};
    for (size_t i = 0; i < length; i += STEP) {
#pragma GCC unroll 8
        for (size_t s = 0; s < STREAMS * SUMS_EACH; s++) {
            const be_real *next = x + s / SUMS_EACH * length + i + s % SUMS_EACH * LANES;
            if (s % SUMS_EACH * LANES % BE_LINE_REALS == 0) {
                __builtin_prefetch(be_ahead_of(next, AHEAD_BYTES));
            }
            sums[s] += *(const vector *)next;
        }
    }
    vector lanes = {0};
#pragma GCC unroll 8
    for (size_t s = 0; s < STREAMS * SUMS_EACH; s++) {
        lanes += sums[s];
    }
    size_t done = STREAMS * length;
    for (; done + LANES <= n; done += LANES) {
        lanes += *(const vector *)(x + done);
    }
    double sum = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += lanes[lane];
    }
    for (; done < n; done++) {
        sum += x[done];
    }
    return sum;
}
