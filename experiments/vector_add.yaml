title: Vector add, CPU against GPU
workload: vector_add
sizes: {from: 2^10, to: 2^26, times: 4}
transfers: [pinned, pageable]
timing: {max_time: 100ms}
variants:
  - serial
  - openmp
  - {name: openmp, threads: 1, sizes: {from: 2^10, to: 2^18, times: 4}}
  - openmp_tuned
  - openmp_target
  - openmp_target_clang
  - openmp_target_tuned
  - cuda_naive
  - cuda_grid_stride
  - cuda_tuned
  - cuda_pipelined
  - cublas
