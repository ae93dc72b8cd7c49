# The tuned n-body. On the CPU it is set against the FP32 ceiling. 34.36 ms is 2000 Gpairs/s.
title: All pairs of n bodies
workload: nbody
sizes: [2^18, &odd 2^18 + 1]
transfers: none
timing: {timeout: 600s}
variants: [openmp_tuned, cuda_tuned]
claims:
  - {name: GPU, variant: cuda_tuned, over_time: 34.36ms, sizes: 2^18, at_least: 1}
  - {name: GPU at an odd size, variant: cuda_tuned, over_time: 34.36ms, sizes: *odd, at_least: 1}
  - {name: CPU, variant: openmp_tuned, over: roofline, sizes: 2^18, at_least: 50%}
  - {name: CPU at an odd size, variant: openmp_tuned, over: roofline, sizes: *odd, at_least: 47.5%}
