title: 32 steps of Jacobi's method
workload: jacobi
sizes: [64x64x32, 256x256x32, 1024x1024x32, 4096x4096x32, 16384x16384x32]
transfers: [pinned, staged]
timing: {max_time: 60ms, timeout: 300s}
variants: [openmp, openmp_tuned, openmp_target, cuda_tuned]
figures: [speedup]
