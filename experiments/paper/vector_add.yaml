title: Vector add
workload: vector_add
sizes: {from: 2^10, to: 2^28, times: 4}
transfers: [pinned, pageable]
timing: {max_time: 100ms}
figures: [speedup, throughput, ladder, transfers]
