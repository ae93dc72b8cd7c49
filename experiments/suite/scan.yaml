# The tuned scan beside the plain one and CUB. On the CPU, read it against the memory ceiling.
title: Prefix sums
workload: scan
sizes: [2^16, 2^20, 2^28 - 4099, 2^28, 2^28 + 1]
baseline: openmp
variants: [openmp, openmp_tuned, openmp_target, cuda_naive, cuda_tuned, cub]
claims:
  - {name: cpu_lead, variant: openmp_tuned, at_least: 1.0}
  - {name: gpu_large, variant: cuda_tuned, over: cub, sizes: [2^28 - 4099, 2^28, 2^28 + 1], at_least: 1.08}
  - {name: gpu_small, variant: cuda_tuned, over: cub, sizes: [2^16, 2^20], at_least: 0.9}
  - {name: cpu_memory, variant: openmp_tuned, over: roofline, sizes: [2^28 - 4099, 2^28, 2^28 + 1], at_least: 70%}
