# Overlapped transfers against copying, computing and copying in turn.
# At 8192 the matrices take 768 MiB.
title: Matmul with overlapped transfers
workload: matmul
sizes: [7000, 8192]
transfers: [pinned, staged]
timing: {trials: 10, max_time: 200ms}
ceilings: false
baseline: cuda_split
variants: [cuda_split, cuda_pipelined]
claims:
  - {name: within 1.25x of the upload, variant: cuda_pipelined, transfers: pinned, over_copy: in, sizes: [7000, 8192], at_least: 0.8}
