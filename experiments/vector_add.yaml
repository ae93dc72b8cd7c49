title: Vector add, CPU against GPU
workload: vector_add
sizes: {from: 2^10, to: 2^26, times: 4}
transfers: [pinned, pageable]
timing: {max_time: 100ms}
