title: Matrix multiply by launch shape
workload: matmul
sizes: 1024
transfers: none
baseline: cuda_naive
timing: {max_time: 100ms}
variants:
  - name: cuda_naive
    block: &blocks [4x4, 4x8, 4x16, 4x32, 8x4, 8x8, 8x16, 8x32,
                    16x4, 16x8, 16x16, 16x32, 32x4, 32x8, 32x16, 32x32]
  - {name: cuda_tiled, block: *blocks}
  - {name: openmp_target, teams: [66, 132, 264, 528], threads: [4, 8, 16]}
figures: [blocks]
