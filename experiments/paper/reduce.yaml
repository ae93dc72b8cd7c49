title: Sum
workload: reduce
sizes: &large 2^28
transfers: none
trace: false
timing: {trials: 5, spare_trials: 5, max_time: 40ms, timeout: 300s}
variants:
  - openmp
  - {name: openmp_tuned, sizes: &all [2^12, 2^16, 2^20, 2^24, *large]}
  - openmp_target
  - openmp_target_clang
  - openmp_target_tuned
  - cuda_naive
  - cub
  - {name: cuda_tuned, sizes: *all, transfers: [pinned, pageable]}
  - {name: cuda_tuned, transfers: staged}
  - {name: openmp, cache: cold}
  - {name: openmp_tuned, cache: cold}
  - {name: cuda_tuned, cache: cold}
figures: [speedup, ladder]
claims:
  - {name: the GPU leads, study: 12, variant: cuda_tuned, sizes: *large, cache: warm, at_least: 10}
  - {name: offload comes near, study: 12, variant: openmp_target_tuned, over: cuda_tuned, sizes: *large, cache: warm, at_least: 0.8}
  - {name: guard beside cub, variant: cuda_tuned, over: cub, sizes: *large, cache: warm, at_least: 0.95}
