title: Dot product in double precision
workload: ./dot.c
sizes: {from: 2^10, to: 2^24, times: 4}
transfers: [pinned, pageable]
timing: {max_time: 100ms}
variants:
  - {name: openmp, source: openmp.c}
  - {name: cuda, source: cuda.cu, block: 256, grid: n/8192, reads_output: true}
