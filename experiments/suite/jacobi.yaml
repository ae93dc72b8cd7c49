# Several steps in each pass over memory, beside one. 5.05 ms is 1700 Gcell/s.
title: 32 steps of Jacobi's method
workload: jacobi
sizes: [&odd 16383x16385x32, 16384x16384x32]
baseline: openmp
transfers: none
timing: {timeout: 600s}
variants: [openmp, openmp_tuned, cuda_tuned]
claims:
  - {name: GPU, variant: cuda_tuned, over_time: 5.05ms, sizes: 16384x16384x32, at_least: 1}
  - {name: GPU at an odd size, variant: cuda_tuned, over_time: 5.05ms, sizes: *odd, at_least: 0.95}
  - {name: CPU, variant: openmp_tuned, sizes: 16384x16384x32, at_least: 3}
  - {name: CPU at an odd size, variant: openmp_tuned, sizes: *odd, at_least: 2.85}
