# The tuned CPU matmul beside OpenBLAS, on all cores. The geometric mean of its speedups should be
# at least 0.95, on AVX2 and on AVX-512.
title: Tuned CPU matmul against OpenBLAS
workload: matmul
sizes: [512, 1000, 2048, 4096]
baseline: openblas
variants:
  - openblas
  - openmp_tuned
figures: [speedup]
