# Vector functions of our own beside the maths library's, and the GPU beside its memory ceiling.
title: Black-Scholes prices
workload: black_scholes
sizes: [&odd 2^28 - 4099, 2^28]
baseline: openmp
transfers: none
timing: {timeout: 600s}
variants: [openmp, openmp_tuned, cuda_tuned]
claims:
  - {name: GPU, variant: cuda_tuned, over: roofline, sizes: 2^28, at_least: 92%}
  - {name: GPU at an odd size, variant: cuda_tuned, over: roofline, sizes: *odd, at_least: 92%}
  - {name: CPU, variant: openmp_tuned, sizes: 2^28, at_least: 15}
  - {name: CPU at an odd size, variant: openmp_tuned, sizes: *odd, at_least: 15}
