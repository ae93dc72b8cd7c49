title: My tiled kernel
workload: matmul
sizes: {from: 64, to: 1024, times: 2}
variants:
  - {name: mine, source: tiled.cu, block: TILExTILE, define: {TILE: [8, 16, 32, 64]}}
  - openblas
  - cublas
