# The path that cuda_split takes on every card but Hopper, forced on any.
title: Split matmul by mma.sync
workload: matmul
sizes: 4096
baseline: cublas
transfers: none
variants: [cublas, cublas_lt, {name: cuda_split, path: mma}]
claims:
  - {name: guard, variant: cuda_split, at_least: 2}
