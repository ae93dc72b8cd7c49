title: Vector add
workload: vector_add
sizes: {from: 2^10, to: 2^28, times: 4}
transfers: [pinned, pageable, staged]
timing: {trials: 5, max_time: 60ms}
figures: [speedup, throughput, ladder, transfers]
claims:
  - {name: kernel wins, variant: cuda_tuned, sizes: 2^28, at_least: 20}
  - {name: copies never repay, variant: cuda_tuned, transfers: pinned, at_most: 1}
