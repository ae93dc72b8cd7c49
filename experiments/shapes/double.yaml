# The tuned matmul on the FP64 tensor cores beside cuBLAS.
title: Matmul in double precision
workload: matmul
type: double
sizes: [1024, 4097, 8192]
baseline: cublas
transfers: none
timing: {max_time: 100ms}
variants: [cublas, cublas_lt, cuda_tuned]
figures: [speedup]
claims:
  - {name: guard, variant: cuda_tuned, at_least: 0.9}
