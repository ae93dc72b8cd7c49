# The tuned transpose beside the plain one and cuBLAS. On the CPU, read it against the memory ceiling.
title: Transpose
workload: transpose
sizes: [256, 1024, 10001, 16383x16385, 16384]
type: [float, double]
baseline: openmp
variants: [openmp, openmp_tuned, openmp_target, cuda_naive, cuda_tuned, cublas]
timing: {timeout: 300s}
claims:
  - {name: gpu_large, variant: cuda_tuned, over: cublas, sizes: [16383x16385, 16384], at_least: 1.0}
  - {name: gpu_odd, variant: cuda_tuned, over: cublas, type: float, sizes: 10001, at_least: 1.15}
  - {name: gpu_small, variant: cuda_tuned, over: cublas, sizes: [256, 1024], at_least: 0.9}
  - {name: cpu_memory, variant: openmp_tuned, over: roofline, sizes: [16383x16385, 16384], at_least: 60%}
