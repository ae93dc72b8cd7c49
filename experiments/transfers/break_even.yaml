# The best CPU code against FP32 on the GPU, with more trials, and more sizes where they cross.
title: Where the GPU starts to win at matrix multiply
workload: matmul
sizes: {from: 16, to: 2048, times: 2}
transfers: [pinned, pageable]
refine: true
timing: {trials: 5, spare_trials: 5, max_time: 40ms}
variants:
  - openmp_tuned
  - openblas
  - {name: openblas, threads: 1, sizes: {from: 16, to: 256, times: 2}}
  - mkl
  - {name: mkl, threads: 1, sizes: {from: 16, to: 256, times: 2}}
  - cuda_tuned
figures:
  - {kind: speedup, variants: cuda_tuned}
claims:
  - {name: wins when queued, variant: cuda_tuned, sizes: {from: 128, to: 2048, times: 2}, at_least: 1}
  - {name: wins with copies, variant: cuda_tuned, transfers: pinned, sizes: [512, 1024, 2048], at_least: 1}
  - {name: loses with copies, variant: cuda_tuned, transfers: pinned, sizes: {from: 16, to: 128, times: 2}, at_most: 1}
