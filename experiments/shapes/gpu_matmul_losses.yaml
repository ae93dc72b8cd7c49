# The worst shapes that we know for cuda_tuned, among those drawn at random.
title: Where cuBLAS beats our GPU matmul
workload: matmul
type: [float, double]
sizes: [154219x23x157, 542x25357x5, 520, 581x750x702, 100x928x660, 172x1344x308, 272x912x728]
baseline: cublas
transfers: none
timing: {max_time: 40ms}
variants: [cublas, cublas_lt, cuda_tuned]
claims:
  - {name: guard, variant: cuda_tuned, at_least: 0.7}
