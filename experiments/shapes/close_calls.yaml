# On a shared host, one trial of a shape can be far off. These are all the shapes of deepbench.yaml and
# deepbench_swapped.yaml on which one published trial gave openmp_tuned under 0.95 of OpenBLAS's speed,
# and three small matrix-vector products on which the two are close.
title: CPU matmul where OpenBLAS comes closest
workload: matmul
sizes: [
  128x1x1024, 1x128x1024, 1x128x1408, 64x2048x2048, 35x8457x2048, 35x8457x4096, 4608x6000x1536,
  5124x9124x2048, 1024x48000x2048]
baseline: openblas
timing: {trials: 15, max_time: 200ms, timeout: 300s}
variants: [openblas, openmp_tuned]
claims:
  - {name: no CPU cliff, variant: openmp_tuned, at_least: 0.9}
