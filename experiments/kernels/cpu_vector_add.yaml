# Streaming stores beside the plain loop. At 2^27 the speedup should be at least 1.10 on AVX2; where
# the data fits the cache, both take ordinary stores and it should be about 1 or more.
title: Tuned CPU vector add against the plain loop
workload: vector_add
sizes: [2^12, 2^16, 2^20, 2^24, 2^27]
baseline: openmp
variants:
  - openmp
  - openmp_tuned
