title: Transpose, CPU against GPU
workload: transpose
sizes: [64, 250, 1000, 3000]
timing: {max_time: 50ms}
variants:
  - serial
  - {name: openmp, threads: [1, max]}
  - openmp_tuned
  - openmp_target
  - cuda_naive
  - cuda_tuned
  - cublas
