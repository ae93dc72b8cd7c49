# Run it twice and `breakeven compare` the two: next to nothing should be called faster or slower.
title: Repeatability
workload: matmul
sizes: [384, 512, 768, 1024, 1280]
variants:
  - {name: cuda_naive, block: [16x16, 32x8, 32x16]}
  - {name: cuda_tiled, block: [16x16, 32x16, 32x32]}
  - cuda_tuned
  - cublas
