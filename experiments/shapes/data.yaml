# One size on every kind of data. Of these variants, only cuda_split's work depends on the values.
title: Matmul on each kind of data
workload: matmul
sizes: 4096
data: [uniform, normal, positive, lognormal, wide, softmax, triangular, sparse]
baseline: cublas
transfers: none
timing: {max_time: 100ms}
variants: [cublas, cuda_split]
claims:
  - {name: guard on usual inputs, variant: cuda_split, data: [uniform, normal, positive, lognormal], at_least: 3.5}
  - {name: guard on hard inputs, variant: cuda_split, data: [wide, softmax, triangular, sparse], at_least: 1.5}
