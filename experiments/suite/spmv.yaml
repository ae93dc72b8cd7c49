# The tuned sparse product beside the plain one and cuSPARSE, on each kind of matrix. 2^11 and 2^15
# rows have 2^16 and 2^20 nonzeros.
title: Sparse matrix times vector
workload: spmv
sizes: [2^11, 2^15, &odd 2^22 - 4099, 2^22]
data: [banded, uniform, power_law]
baseline: openmp
transfers: none
timing: {max_time: 300ms, timeout: 300s}
variants: [openmp, openmp_tuned, cuda_tuned, cusparse]
claims:
  - {name: GPU mean, variant: cuda_tuned, over: cusparse, sizes: [*odd, 2^22], mean: true, at_least: 1.5}
  - {name: GPU on any, variant: cuda_tuned, over: cusparse, sizes: [*odd, 2^22], at_least: 1.02}
  - {name: small on the GPU, variant: cuda_tuned, over: cusparse, sizes: [2^11, 2^15], at_least: 1.0}
  - {name: CPU on banded, variant: openmp_tuned, over: roofline, data: banded, sizes: 2^22, at_least: 70%}
  - {name: CPU on banded at an odd size, variant: openmp_tuned, over: roofline, data: banded, sizes: *odd, at_least: 70%}
  - {name: CPU on power_law, variant: openmp_tuned, data: power_law, sizes: 2^22, at_least: 2}
  - {name: CPU on power_law at an odd size, variant: openmp_tuned, data: power_law, sizes: *odd, at_least: 2}
