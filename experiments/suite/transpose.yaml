# The tuned transpose beside cuBLAS, and on the CPU beside the memory ceiling.
title: Transpose
workload: transpose
sizes: [256, 1024, 10001, &odd 16383x16385, 16384]
transfers: none
timing: {max_time: 300ms}
variants: [openmp_tuned, cuda_tuned, cublas]
claims:
  - {name: GPU, variant: cuda_tuned, over: cublas, sizes: 16384, at_least: 1.0}
  - {name: GPU at an odd size, variant: cuda_tuned, over: cublas, sizes: *odd, at_least: 1.2}
  - {name: GPU at 10001, variant: cuda_tuned, over: cublas, sizes: 10001, at_least: 1.2}
  - {name: small on the GPU, variant: cuda_tuned, over: cublas, sizes: [256, 1024], at_least: 1.0}
  - {name: CPU, variant: openmp_tuned, over: roofline, sizes: 16384, at_least: 60%}
  - {name: CPU at an odd size, variant: openmp_tuned, over: roofline, sizes: *odd, at_least: 57%}
