# The tuned sort beside the libraries.
title: Sort
workload: sort
sizes: [2^16, 2^20, &odd 2^28 - 4099, 2^28]
baseline: gnu_parallel
transfers: none
timing: {timeout: 10min}
variants: [gnu_parallel, openmp_tuned, cuda_tuned, cub]
claims:
  - {name: GPU, variant: cuda_tuned, over: cub, sizes: 2^28, at_least: 1.06}
  - {name: GPU at an odd size, variant: cuda_tuned, over: cub, sizes: *odd, at_least: 1.06}
  - {name: small on the GPU, variant: cuda_tuned, over: cub, sizes: [2^16, 2^20], at_least: 1.15}
  - {name: CPU, variant: openmp_tuned, sizes: 2^28, at_least: 10}
  - {name: CPU at an odd size, variant: openmp_tuned, sizes: *odd, at_least: 10}
