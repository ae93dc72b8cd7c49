#!/bin/sh
# make sanitize-gpu: every CUDA kernel of ours at small odd shapes, under compute-sanitizer.
set -eu
program=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A trace would run every case again, under CUPTI, which cannot share a process with the sanitizer.
common='ceilings: false
trace: false
transfers: none
timing: {trials: 1, max_time: 1us, timeout: 5min}'
cat >"$scratch/vector_add.yaml" <<SWEEP
$common
workload: vector_add
sizes: [1, 255, 257, 10003]
variants: [cuda_naive, cuda_grid_stride, cuda_tuned, cuda_pipelined]
SWEEP
cat >"$scratch/matmul.yaml" <<SWEEP
$common
workload: matmul
type: [float, double]
sizes: [1, 35x79x19, 129x127x65, 132x136x260]
variants:
  - {name: cuda_naive, block: [16x16, 7x3]}
  - {name: cuda_tiled, block: [32x32, 7x3]}
  - {name: cuda_tuned, tile: [large, medium, small, narrow_40x64, narrow_16x16, direct_4x4, direct_1x32, strip_8], cut: [never, always]}
  - {name: cuda_split, path: [auto, tensor, mma], choice: rule}
  - cuda_pipelined
SWEEP
plain_and_tuned() {
    cat >"$scratch/$1.yaml" <<SWEEP
$common
workload: $1
sizes: [$2]
variants: [{name: cuda_naive, block: [$3]}, ${4-cuda_tuned}]
SWEEP
}
for workload in reduce scan histogram; do
    plain_and_tuned $workload '1, 255, 257, 20003' '256, 7'
done
plain_and_tuned black_scholes '1, 255, 257, 500003' '256, 7'
plain_and_tuned sort '1, 255, 257, 20003, 70001' '256, 7'
plain_and_tuned nbody '1, 35, 701' '256, 7'
plain_and_tuned spmv '1, 35, 701' '256, 7' '{name: cuda_tuned, format: [rows, panels, slices, warps]}'
plain_and_tuned transpose '1, 35x79, 136x127, 3x20001' '16x16, 7x3'
plain_and_tuned fft '1, 64x3, 1024x5' '256, 7' '' # its tuned code is a library's
plain_and_tuned jacobi '1, 35x79x3, 19x263x17' '32x8, 7x3' '{name: cuda_tuned, way: [strips, cells]}'

for source in src/workloads/*.c; do
    [ -e "$scratch/$(basename "$source" .c).yaml" ] || { echo "$0 has no sweep for $source" >&2; exit 1; }
done

# Nothing here is timed, and the sanitizer is slow, so the runs go side by side, with one thread each.
# The sanitizer tries only ten ports, so each run has ten of its own.
runs() {
    for tool in racecheck memcheck; do
        for sweep in "$scratch"/*.yaml; do
            workload=$(basename "$sweep" .yaml) shards=1
            [ "$workload" != matmul ] || shards=8
            seq -f "$tool $workload %g $shards" 0 $((shards - 1))
        done
    done
}
export program scratch
runs | xargs -L 1 -P "$(nproc)" --process-slot-var=slot sh -c '
    name=$1-$2-$3
    export OMP_NUM_THREADS=1 OMP_PROC_BIND=false
    if compute-sanitizer --tool "$1" --racecheck-num-workers 1 --port $((49152 + 10 * slot)) \
        --target-processes all --error-exitcode 1 "$program" run "$scratch/$2.yaml" \
        --shard "$3/$4" --require-gpu -o "$scratch/$name.h5" >"$scratch/$name.log" 2>&1; then
        echo "$1, $2, part $(($3 + 1)) of $4: clean"
    else
        cat "$scratch/$name.log"
        echo "$1, $2, part $(($3 + 1)) of $4: FAILED"
        exit 1
    fi' sanitize
