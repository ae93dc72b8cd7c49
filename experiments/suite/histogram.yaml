# The tuned histogram beside the plain one and CUB, on each kind of data.
title: Histogram
workload: histogram
sizes: [2^16, 2^20, &odd 2^28 - 4099, 2^28]
data: [uniform, constant, skewed]
baseline: openmp
transfers: none
timing: {max_time: 200ms}
variants: [openmp, openmp_tuned, cuda_tuned, cub]
claims:
  - {name: GPU on uniform, variant: cuda_tuned, over: cub, data: uniform, sizes: 2^28, at_least: 1.4}
  - {name: GPU on uniform at an odd size, variant: cuda_tuned, over: cub, data: uniform, sizes: *odd, at_least: 1.4}
  - {name: GPU on any, variant: cuda_tuned, over: cub, sizes: [*odd, 2^28], at_least: 1.07}
  - {name: small on the GPU, variant: cuda_tuned, over: cub, sizes: [2^16, 2^20], at_least: 0.97}
  - {name: CPU on skewed, variant: openmp_tuned, data: skewed, sizes: 2^28, at_least: 2.3}
  - {name: CPU on skewed at an odd size, variant: openmp_tuned, data: skewed, sizes: *odd, at_least: 2.3}
  - {name: CPU on any, variant: openmp_tuned, sizes: [*odd, 2^28], at_least: 1.0}
