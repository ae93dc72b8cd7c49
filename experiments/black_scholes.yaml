title: Black-Scholes prices, CPU against GPU
workload: black_scholes
sizes: {from: 2^8, to: 2^20, times: 16}
timing: {max_time: 50ms}
variants:
  - serial
  - {name: openmp, threads: [1, max]}
  - openmp_tuned
  - openmp_target
  - cuda_naive
  - cuda_tuned
