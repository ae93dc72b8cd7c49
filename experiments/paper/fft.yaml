title: Batches of FFTs
workload: fft
sizes: &large 4096x8192
transfers: none
trace: false
timing: {trials: 5, spare_trials: 5, max_time: 40ms, timeout: 300s}
variants:
  - openmp
  - {name: fftw, sizes: &all [4096x1, 4096x8, 4096x64, 4096x512, *large]}
  - {name: fftw, threads: 1, sizes: &small [4096x1, 4096x8]}
  - {name: mkl, sizes: *all}
  - {name: mkl, threads: 1, sizes: *small}
  - openmp_target
  - openmp_target_clang
  - openmp_target_tuned
  - cuda_naive
  - {name: cufft, sizes: *all, transfers: [pinned, pageable]}
  - {name: cufft, transfers: staged}
  - {name: fftw, cache: cold}
  - {name: mkl, cache: cold}
  - {name: cufft, cache: cold}
figures: [speedup, ladder]
claims:
  - {name: the GPU leads, study: 12, variant: cufft, sizes: *large, cache: warm, at_least: 10}
  - {name: offload comes near, study: 12, variant: openmp_target_tuned, over: cufft, sizes: *large, cache: warm, at_least: 0.8}
