# The worst shapes that we know for cuda_tuned, among those drawn at random.
title: Where cuBLAS beats our GPU matmul
workload: matmul
type: [float, double]
sizes: [180x134299x30, 1370x10739x22, 16548x1487x8, 39195x17x76, 272x912x728, 2234x160x779]
baseline: cublas
transfers: none
trace: false
timing: {max_time: 40ms}
variants: [cublas, cublas_lt, cuda_tuned]
claims:
  - {name: guard, variant: cuda_tuned, at_least: 0.7}
  - {name: guard beside cuBLASLt, variant: cuda_tuned, over: cublas_lt, at_least: 0.7}
