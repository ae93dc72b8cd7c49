# Overlapped transfers against copying, computing and copying in turn.
title: Vector add with overlapped transfers
workload: vector_add
sizes: [2^16, 2^20, 2^24, 2^28]
transfers: [pinned, staged]
timing: {max_time: 300ms}
ceilings: false
baseline: cuda_tuned
variants: [cuda_tuned, cuda_pipelined]
claims:
  - {name: within 1.15x of the upload, variant: cuda_pipelined, transfers: pinned, over_copy: in, sizes: 2^28, at_least: 0.87}
