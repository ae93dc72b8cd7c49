# Several steps in each pass over memory, beside one. 3.65 ms is 2350 Gcell/s.
title: 32 steps of Jacobi's method
workload: jacobi
sizes: [&odd 16383x16385x32, 16384x16384x32]
baseline: openmp
transfers: none
timing: {timeout: 600s}
variants: [openmp, openmp_tuned, cuda_tuned]
claims:
  - {name: GPU, variant: cuda_tuned, over_time: 3.65ms, sizes: 16384x16384x32, at_least: 1}
  - {name: GPU at an odd size, variant: cuda_tuned, over_time: 3.65ms, sizes: *odd, at_least: 1}
  - {name: CPU, variant: openmp_tuned, sizes: 16384x16384x32, at_least: 6}
  - {name: CPU at an odd size, variant: openmp_tuned, sizes: *odd, at_least: 6}
