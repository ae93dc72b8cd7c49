title: Five-point stencil
workload: ./stencil.c
sizes: [{from: 32, to: 4096, times: 2}, 1000x3000]
transfers: [pinned, pageable]
refine: true
timing: {max_time: 100ms}
variants:
  - {name: openmp, source: openmp.c}
  - {name: cuda, source: cuda.cu, block: 32x8}
