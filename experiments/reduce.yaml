title: Sum, CPU against GPU
workload: reduce
sizes: {from: 2^12, to: 2^24, times: 16}
timing: {max_time: 50ms}
variants:
  - serial
  - {name: openmp, threads: [1, max]}
  - openmp_tuned
  - openmp_target
  - cuda_naive
  - cuda_tuned
  - cub
