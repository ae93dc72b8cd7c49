# Several steps in each pass over memory, beside one.
title: 32 steps of Jacobi's method
workload: jacobi
sizes: [256x256x32, 1024x1024x32, 16383x16385x33, 16384x16384x32]
type: [float, double]
baseline: openmp
variants: [openmp, openmp_tuned, openmp_target, cuda_naive, cuda_tuned]
timing: {timeout: 600s}
claims:
  - {name: several steps a pass, variant: openmp_tuned, over: openmp, sizes: [16383x16385x33, 16384x16384x32], at_least: 3}
  - {name: 1700 Gcell/s, variant: cuda_tuned, over_time: 5.05ms, type: float, sizes: 16384x16384x32, at_least: 1}
