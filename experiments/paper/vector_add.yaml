title: Vector add
workload: vector_add
sizes: {from: 2^10, to: 2^28, times: 4}
transfers: none
timing: {trials: 5, max_time: 60ms}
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
  - {name: cuda_tuned, transfers: [pinned, pageable, staged]}
  - {name: cuda_pipelined, transfers: [pinned, pageable]}
  - cublas
figures: [speedup, throughput, ladder, transfers]
claims:
  - {name: kernel wins, variant: cuda_tuned, sizes: 2^28, at_least: 20}
  - {name: copies never repay, variant: cuda_tuned, transfers: pinned, at_most: 1}
