# The tuned sum beside CUB, and on the CPU beside the memory ceiling.
title: Sum
workload: reduce
sizes: [2^16, 2^20, &odd 2^28 - 4099, 2^28]
transfers: none
timing: {max_time: 200ms}
variants: [openmp_tuned, cuda_tuned, cub]
claims:
  - {name: GPU, variant: cuda_tuned, over: cub, sizes: 2^28, at_least: 1.0}
  - {name: GPU at an odd size, variant: cuda_tuned, over: cub, sizes: *odd, at_least: 1.0}
  - {name: small on the GPU, variant: cuda_tuned, over: cub, sizes: [2^16, 2^20], at_least: 1.0}
  - {name: CPU, variant: openmp_tuned, over: roofline, sizes: 2^28, at_least: 85%}
  - {name: CPU at an odd size, variant: openmp_tuned, over: roofline, sizes: *odd, at_least: 80.75%}
