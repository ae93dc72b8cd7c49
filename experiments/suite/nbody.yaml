# The tuned n-body beside the plain one. On the CPU, read it against the FP32 ceiling.
title: All pairs of n bodies
workload: nbody
sizes: [2^10, 2^16, 2^18, 2^18 + 1]
type: [float, double]
baseline: openmp
variants: [openmp, openmp_tuned, openmp_target, cuda_naive, cuda_tuned]
timing: {timeout: 600s}
claims:
  - {name: half the peak, variant: openmp_tuned, over: roofline, sizes: [2^18, 2^18 + 1], type: float, at_least: 50%}
  - {name: 1900 Gpairs/s, variant: cuda_tuned, over_time: 36.16ms, type: float, sizes: 2^18, at_least: 1}
