# FP32 accuracy on tensor cores, beside cuBLAS in true FP32. On Hopper the speedup should be at
# least 2.0 at 2048, 3.0 at 4096 and 4097, and 3.3 at 8192, with an error no larger than cuBLAS's.
title: Split matmul on tensor cores against cuBLAS
workload: matmul
sizes: [2048, 4096, 4097, 8192]
baseline: cublas
transfers: none
variants:
  - cublas
  - cuda_split
figures: [error]
