# OpenMP offload by gcc and by clang beside CUDA. Its time includes the runtime's, which
# cuda_tuned's does not.
title: OpenMP offload vector add against CUDA
workload: vector_add
sizes: [2^24, 2^28]
baseline: cuda_tuned
transfers: none
variants:
  - cuda_tuned
  - openmp_target
  - openmp_target_clang
  - openmp_target_tuned
figures: [speedup]
claims:
  - {name: tuned, variant: openmp_target_tuned, sizes: 2^28, at_least: 0.97}
