# On a shared host, one trial of a shape can be far off. These are all the shapes of deepbench.yaml and
# deepbench_swapped.yaml on which one published trial gave openmp_tuned under 0.95 of OpenBLAS's speed,
# and three small matrix-vector products on which the two are close.
title: CPU matmul where OpenBLAS comes closest
workload: matmul
sizes: [
  128x1x1024, 1x128x1024, 1x128x1408, 7000x2048x2048, 7000x2560x2560, 3000x3072x1024,
  24000x6144x2048, 24000x8448x2816, 48000x8448x2816]
baseline: openblas
timing: {trials: 7, max_time: 200ms, timeout: 300s}
variants: [openblas, openmp_tuned]
claims:
  - {name: no CPU cliff, variant: openmp_tuned, at_least: 0.9}
