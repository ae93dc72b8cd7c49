title: Matrix multiply
workload: matmul
sizes: &large 2048
transfers: none
trace: false
timing: {trials: 5, spare_trials: 5, max_time: 40ms, timeout: 300s}
variants:
  - openmp
  - {name: openmp_tuned, sizes: &all [32, 128, 512, *large]}
  - openblas
  - {name: mkl, sizes: *all}
  - {name: mkl, threads: 1, sizes: [32, 128]}
  - openmp_target
  - openmp_target_clang
  - openmp_target_tuned
  - cuda_naive
  - cublas
  - cublas_lt
  - cuda_split
  - {name: cuda_tuned, sizes: *all, transfers: [pinned, pageable]}
  - {name: cuda_tuned, transfers: staged}
  - {name: openmp_tuned, cache: cold}
  - {name: cuda_tuned, cache: cold}
figures: [speedup, ladder]
claims:
  - {name: the GPU leads, study: 12, variant: cuda_tuned, sizes: *large, cache: warm, at_least: 10}
  - {name: offload comes near, study: 12, variant: openmp_target_tuned, over: cuda_tuned, sizes: *large, cache: warm, at_least: 0.8}
  - {name: guard beside cublas_lt, variant: cuda_tuned, over: cublas_lt, sizes: *large, cache: warm, at_least: 0.9}
