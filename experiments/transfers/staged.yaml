# Staged copies against the driver's own. At 2^26 each operand has 256 MiB; copy_in_s covers two.
title: Pageable memory, staged and not
workload: vector_add
sizes: [2^10, 2^18, 2^20, 2^21, 2^22, 2^24, 2^26]
transfers: [pinned, pageable, staged]
timing: {max_time: 100ms}
ceilings: false
variants: [openmp, {name: openmp, threads: 1, sizes: 2^10}, cuda_tuned]
claims:
  - {name: never much slower, variant: cuda_tuned, transfers: staged, over: cuda_tuned, over_transfers: pageable, at_least: 0.91}
  - {name: 35 GB/s in, variant: cuda_tuned, transfers: staged, copy: in, sizes: 2^26, over_time: 15.34ms, at_least: 1}
  - {name: 35 GB/s out, variant: cuda_tuned, transfers: staged, copy: out, sizes: 2^26, over_time: 7.67ms, at_least: 1}
