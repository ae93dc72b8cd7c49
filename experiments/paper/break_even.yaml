# The best CPU code against FP32 on the GPU, with more trials, and more sizes where they cross.
title: Where the GPU starts to win at matrix multiply
workload: matmul
sizes: {from: 16, to: 2048, times: 2}
transfers: [pinned, pageable]
refine: true
timing: {trials: 5, max_time: 40ms}
variants: [openmp_tuned, openblas, cuda_tuned]
figures:
  - {kind: speedup, variants: cuda_tuned}
