title: All pairs of n bodies
workload: nbody
sizes: {from: 2^6, to: 2^16, times: 4}
transfers: [pinned, staged]
timing: {max_time: 60ms, timeout: 300s}
variants:
  - openmp
  - {name: openmp, threads: 1, sizes: [64, 256]}
  - openmp_tuned
  - {name: openmp_target, transfers: none}
  - cuda_tuned
figures: [speedup]
