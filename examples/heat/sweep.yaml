workload: {name: heat, dims: [n], scalars: {steps: 100}}
sizes: [64, 256, 1024, 2048]
reference: serial
verify: {values: 'checksum: (\S+)', tolerance: 1e-9}
timing: {max_time: 100ms}
variants:
  - name: serial
    build: make serial
    command: ./serial {n} {steps}
    time: &solve {match: 'solve: (\S+) ms', unit: ms}
    threads: 1
  - name: openmp
    build: make openmp
    command: ./openmp {n} {steps}
    time: *solve
  - name: offload
    build: make offload
    command: ./offload {n} {steps}
    time: *solve
    device: gpu
  - name: cuda
    build: make cuda BLOCK={BLOCK}
    define: {BLOCK: [128, 256]}
    command: ./cuda {n} {steps}
    time: *solve
    device: gpu
