# The tuned CPU matmul beside the libraries, on all cores.
title: Tuned CPU matmul against OpenBLAS and MKL
workload: matmul
sizes: [512, 1000, 2048, 4096]
baseline: openblas
timing: {trials: 5, spare_trials: 5, max_time: 100ms}
variants:
  - openblas
  - mkl
  - openmp_tuned
figures: [speedup]
claims:
  - {name: guard, variant: openmp_tuned, mean: true, at_least: 1}
