/* A body for each_isa.h. c = a + b; c is at the start of a cache line. */
BE_TARGET BE_FLAT void BE_NAMED(add)(const be_real *restrict a, const be_real *restrict b,
                                     be_real *restrict c, size_t n, bool streaming) {
    size_t done = 0;
    if (streaming) {
        for (; done + BE_LINE_REALS <= n; done += BE_LINE_REALS) {
            be_real sums[BE_LINE_REALS];
#pragma omp simd
            for (size_t i = 0; i < BE_LINE_REALS; i++) {
                sums[i] = a[done + i] + b[done + i];
            }
            be_stream_line(BE_ISA, c + done, sums);
        }
        be_end_streaming();
    }
    for (size_t i = done; i < n; i++) {
        c[i] = a[i] + b[i];
    }
}
