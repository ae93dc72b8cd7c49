title: Sort, CPU against GPU
workload: sort
sizes: {from: 2^8, to: 2^20, times: 16}
timing: {max_time: 50ms}
variants:
  - serial
  - {name: openmp, threads: [1, max]}
  - openmp_tuned
  - {name: gnu_parallel, threads: [1, max]}
  - openmp_target
  - cuda_naive
  - cuda_tuned
  - cub
