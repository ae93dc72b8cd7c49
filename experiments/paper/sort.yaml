title: Sort
workload: sort
sizes: {from: 2^12, to: 2^28, times: 16}
transfers: [pinned, staged]
timing: {max_time: 60ms, timeout: 300s}
variants:
  - openmp
  - {name: openmp, threads: 1, sizes: [2^12, 2^16]}
  - openmp_tuned
  # docs/workloads.md says why this one stops early.
  - {name: openmp_target, transfers: none, sizes: {from: 2^12, to: 2^24, times: 16}}
  - cuda_tuned
  - cub
figures: [speedup]
