# 243 combinations, of which a static_assert rules out 15. Without `tune`, all the rest are measured
# in full.
title: Tuning a register-tiled matmul
workload: matmul
sizes: 1024
transfers: none
tune: true
baseline: cublas
variants:
  - name: tiles
    source: tiles.cu
    define: {BM: [32, 64, 128], BN: [32, 64, 128], BK: [8, 16, 32], TM: [2, 4, 8], TN: [2, 4, 8]}
    block: (BM/TM) * (BN/TN)
    grid: [n/BN, m/BM]
  - cublas
