# FP32 accuracy on tensor cores, beside cuBLAS in true FP32.
title: Split matmul on tensor cores against cuBLAS
workload: matmul
sizes: [2048, 4096, 4097, 8192]
baseline: cublas
transfers: none
variants:
  - cublas
  - cublas_lt
  - cuda_split
figures: [error]
claims:
  - {name: guard, variant: cuda_split, at_least: 2.5}
