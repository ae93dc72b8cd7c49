title: Sort
workload: sort
sizes: {from: 2^12, to: 2^28, times: 16}
transfers: [pinned, staged]
timing: {max_time: 60ms, timeout: 300s}
variants: [openmp, openmp_tuned, openmp_target, cuda_tuned, cub]
figures: [speedup]
