title: All pairs of n bodies, CPU against GPU
workload: nbody
sizes: {from: 2^5, to: 2^13, times: 4}
timing: {max_time: 50ms}
variants:
  - serial
  - {name: openmp, threads: [1, max]}
  - openmp_tuned
  - openmp_target
  - cuda_naive
  - cuda_tuned
