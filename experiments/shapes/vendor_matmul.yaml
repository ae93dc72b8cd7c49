# The tuned matmul on the FP32 units beside cuBLAS.
title: Tuned GPU matmul against cuBLAS
workload: matmul
sizes: [512, 1024, 2048, 4096, 4097, 8192, 8192x512x4096, 512x512x16384]
baseline: cublas
transfers: none
variants:
  - cublas
  - cublas_lt
  - cuda_tuned
figures: [speedup]
claims:
  - {name: guard, variant: cuda_tuned, at_least: 0.9}
  - {name: guard of the mean, variant: cuda_tuned, over: cublas_lt, mean: true, at_least: 1}
