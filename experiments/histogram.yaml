title: Histogram, CPU against GPU
workload: histogram
sizes: {from: 2^10, to: 2^26, times: 16}
timing: {max_time: 50ms}
variants:
  - serial
  - {name: openmp, threads: [1, max]}
  - openmp_tuned
  - openmp_target
  - cuda_naive
  - cuda_tuned
  - cub
