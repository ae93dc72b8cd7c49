# 23 ms is about 3000 Gpairs/s.
title: All pairs of many bodies
workload: nbody
sizes: [2^18, 2^18 + 1]
transfers: none
variants: [cuda_tuned]
claims:
  - {name: guard, variant: cuda_tuned, over_time: 23ms, at_least: 1}
