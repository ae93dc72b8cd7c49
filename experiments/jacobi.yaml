title: 32 steps of Jacobi's method, CPU against GPU
workload: jacobi
sizes: [32x32x32, 128x128x32, 512x512x32, 2048x2048x32]
timing: {max_time: 50ms}
variants:
  - serial
  - {name: openmp, threads: [1, max]}
  - openmp_tuned
  - openmp_target
  - cuda_naive
  - cuda_tuned
