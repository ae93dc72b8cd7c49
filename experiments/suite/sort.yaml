# The tuned sort beside CUB, on every kind of keys.
title: Sort, by kind of keys
workload: sort
sizes: 2^28
data: [uniform, sorted, few_keys, normal, zipf]
baseline: cub
transfers: none
timing: {max_time: 100ms, timeout: 5min}
variants: [cuda_tuned, cub]
claims:
  - {name: on uniform keys, variant: cuda_tuned, data: uniform, at_least: 1.7}
  - {name: on any keys, variant: cuda_tuned, at_least: 1}
