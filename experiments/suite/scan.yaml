# The tuned scan beside CUB, and on the CPU beside the memory ceiling.
title: Prefix sums
workload: scan
sizes: [2^16, 2^20, &odd 2^28 - 4099, 2^28]
transfers: none
timing: {max_time: 200ms}
variants: [openmp_tuned, cuda_tuned, cub]
claims:
  - {name: GPU, variant: cuda_tuned, over: cub, sizes: 2^28, at_least: 1.13}
  - {name: GPU at an odd size, variant: cuda_tuned, over: cub, sizes: *odd, at_least: 1.13}
  - {name: small on the GPU, variant: cuda_tuned, over: cub, sizes: [2^16, 2^20], at_least: 1.3}
  - {name: CPU, variant: openmp_tuned, over: roofline, sizes: 2^28, at_least: 85%}
  - {name: CPU at an odd size, variant: openmp_tuned, over: roofline, sizes: *odd, at_least: 85%}
