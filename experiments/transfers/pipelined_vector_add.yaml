# Overlapped transfers against copying, computing and copying in turn. Compare cuda_pipelined's total_s
# with cuda_tuned's copy_in_s, which is the upload alone.
title: Vector add with overlapped transfers
workload: vector_add
sizes: [2^16, 2^20, 2^24, 2^28]
transfers: [pinned, staged]
timing: {max_time: 300ms}
ceilings: false
baseline: cuda_tuned
variants: [cuda_tuned, cuda_pipelined]
