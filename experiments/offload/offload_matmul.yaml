# Sizes that do not fill whole tiles. Offload's time includes its runtime's, which CUDA's does not.
title: "Matmul: tuned OpenMP offload against CUDA"
workload: matmul
sizes: [3000, 4097]
baseline: cuda_tuned
transfers: none
timing: {trials: 5, max_time: 100ms}
variants: [cuda_tuned, openmp_target_tuned]
figures: [speedup]
claims:
  - {name: guard, variant: openmp_target_tuned, at_least: 0.8}
