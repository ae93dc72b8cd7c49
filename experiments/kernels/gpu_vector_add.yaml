# The vector adds beside cuBLAS, on data too large for the cache. The speedup of cuda_tuned should
# be at least 1.00 at each size.
title: GPU vector add against cuBLAS
workload: vector_add
sizes: [{from: 2^24, to: 2^28, times: 2}]
baseline: cublas
variants:
  - cublas
  - cuda_naive
  - cuda_grid_stride
  - cuda_tuned
