title: Energy of a matrix multiply
workload: matmul
sizes: 4096
transfers: none
energy: true
baseline: cublas
variants: [cublas, cublas_lt, cuda_tuned, cuda_split]
figures: [energy]
