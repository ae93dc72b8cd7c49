# The tuned matmul on the FP32 units beside cuBLAS. The speedup should be at least 0.97 at 4096 and
# 8192, and its geometric mean over the other sizes at least 0.90.
title: Tuned GPU matmul against cuBLAS
workload: matmul
sizes: [512, 1024, 2048, 4096, 4097, 8192, 8192x512x4096, 512x512x16384]
baseline: cublas
transfers: none
variants:
  - cublas
  - cuda_tuned
figures: [speedup]
