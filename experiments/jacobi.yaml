title: 32 steps of Jacobi's method
workload: jacobi
sizes: [24x24x32, 128x128x32, 512x512x32, 2048x2048x32]
timing: {max_time: 50ms}
variants:
  - {name: serial, sizes: [128x128x32, 512x512x32]}
  - {name: openmp, sizes: [512x512x32, 2048x2048x32]}
  - openmp_tuned
  - {name: openmp_target_clang, sizes: 2048x2048x32, transfers: none}
  - {name: openmp_target_tuned, sizes: 2048x2048x32, transfers: none}
  - {name: cuda_naive, sizes: 2048x2048x32, transfers: none}
  - cuda_tuned
