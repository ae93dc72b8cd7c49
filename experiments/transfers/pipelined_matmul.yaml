# Overlapped transfers against copying, computing and copying in turn. Compare cuda_pipelined's total_s
# with cuda_split's copy_in_s, which is the upload alone. At 8192 the matrices take 768 MiB.
title: Matmul with overlapped transfers
workload: matmul
sizes: [512, 2048, 8192]
transfers: [pinned, staged]
timing: {max_time: 200ms}
ceilings: false
baseline: cuda_split
variants:
  - cuda_split
  - cuda_pipelined
  - {name: cuda_pipelined, memory_mib: 256, sizes: 8192}
