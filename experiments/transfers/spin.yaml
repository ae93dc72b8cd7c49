# Kernels whose time is known. Each should read as SPIN_US plus about the stored launch floor.
title: The timer on spinning kernels
workload: vector_add
sizes: 32
cache: [warm, cold]
baseline: spin
transfers: none
variants:
  - {name: spin, source: spin.cu, block: 32, define: {SPIN_US: [5, 100, 250]}}
figures: [throughput]
