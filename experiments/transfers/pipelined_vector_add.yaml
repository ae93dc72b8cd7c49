# Overlapped transfers against copying, computing and copying in turn.
title: Vector add with overlapped transfers
workload: vector_add
sizes: 2^28
transfers: [pinned, staged]
timing: {trials: 10, max_time: 300ms}
ceilings: false
baseline: cuda_tuned
variants: [cuda_tuned, cuda_pipelined]
claims:
  - {name: guard beside the upload, variant: cuda_pipelined, transfers: pinned, over_copy: in, sizes: 2^28, at_least: 0.8}
