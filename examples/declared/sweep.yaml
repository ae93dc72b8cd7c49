# A workload with no C file: the serial variant says what is right.
workload:
  name: cool
  dims: [n]
  scalars: {steps: 20, rate: 0.1}
  operands:
    temp: {type: float, role: inout, size: [n, n], range: [300, 340]}
    power: {type: float, role: in, size: [n, n]}
sizes: {from: 32, to: 2048, times: 4}
reference: serial
variants:
  - {name: serial, source: cool.c, entry: cool, threads: 1}
  - {name: openmp, source: cool.c, entry: cool}
  - {name: cuda, source: cool.cu}
