title: Transpose
workload: transpose
sizes: {from: 64, to: 16384, times: 4}
transfers: [pinned, staged]
timing: {max_time: 60ms, timeout: 300s}
variants:
  - openmp
  - {name: openmp, threads: 1, sizes: [64, 256]}
  - openmp_tuned
  - {name: openmp_target, transfers: none}
  - cuda_tuned
  - cublas
figures: [speedup]
