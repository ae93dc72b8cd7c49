title: Batches of FFTs
workload: fft
sizes: {from: 16, to: 4096, times: 4} # as many rows as a row has points
transfers: [pinned, staged]
timing: {max_time: 60ms, timeout: 300s}
variants: [openmp, fftw, {name: openmp_target, transfers: none}, cufft]
figures: [speedup]
