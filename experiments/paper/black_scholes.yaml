title: Black-Scholes prices
workload: black_scholes
sizes: {from: 2^10, to: 2^26, times: 16}
transfers: [pinned, staged]
timing: {max_time: 60ms, timeout: 300s}
variants: [openmp, openmp_tuned, {name: openmp_target, transfers: none}, cuda_tuned]
figures: [speedup]
