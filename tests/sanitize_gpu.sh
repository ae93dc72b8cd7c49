#!/bin/sh
# make sanitize-gpu: every CUDA kernel of ours at small odd shapes, under compute-sanitizer.
set -eu
program=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# sweep WORKLOAD[-PART] SIZES VARIANTS [TYPES]. A trace would run every case again, under CUPTI,
# which cannot share a process with the sanitizer.
sweep() {
    cat >"$scratch/$1.yaml" <<SWEEP
workload: ${1%%-*}
sizes: [$2]
variants: [$3]
${4:+type: [$4]}
ceilings: false
trace: false
transfers: none
timing: {trials: 1, max_time: 1us, timeout: 5min}
SWEEP
}
naive='{name: cuda_naive, block: [256, 7]}'
naive_2d='{name: cuda_naive, block: [16x16, 7x3]}'

sweep vector_add '1, 255, 257, 10003' 'cuda_naive, cuda_grid_stride, cuda_tuned, cuda_pipelined'
for workload in reduce scan histogram; do
    sweep $workload '1, 255, 257, 20003' "$naive, cuda_tuned"
done
sweep black_scholes '1, 255, 257, 500003' "$naive, cuda_tuned"
sweep sort '1, 255, 257, 20003, 70001' cuda_tuned
sweep sort-naive '1, 255, 257, 2003' "$naive"
sweep nbody '1, 35, 701' "$naive, cuda_tuned"
sweep spmv '1, 35, 701' "$naive, {name: cuda_tuned, format: [rows, panels, slices, warps]}"
sweep transpose '1, 35x79, 136x127, 3x20001' "$naive_2d, cuda_tuned"
sweep fft '1, 64x3, 1024x5' "$naive" # its tuned code is a library's
sweep jacobi '1, 35x79x3, 19x263x17' '{name: cuda_naive, block: [32x8, 7x3]}, {name: cuda_tuned, way: [strips, cells]}'

for_large_tiles='1, 35x79x19, 129x127x65, 132x136x260'
for_small_tiles='1, 35x79x19, 20x36x260'
sweep matmul "$for_small_tiles" "$naive_2d, {name: cuda_tiled, block: [32x32, 7x3]}" 'float, double'
sweep matmul-pipelined "$for_large_tiles" cuda_pipelined 'float, double'
for path in auto tensor mma; do
    sweep "matmul-$path" "$for_large_tiles" "{name: cuda_split, path: $path, choice: rule}" 'float, double'
done
for tile in large medium small tall narrow_40x64 narrow_64x32_shallow narrow_16x16 direct_4x4 direct_1x32 strip_8; do
    case $tile in *_*) sizes=$for_small_tiles ;; *) sizes=$for_large_tiles ;; esac
    sweep "matmul-$tile" "$sizes" "{name: cuda_tuned, tile: $tile, cut: [never, always]}" 'float, double'
done

for source in src/workloads/*.c; do
    [ -e "$scratch/$(basename "$source" .c).yaml" ] || { echo "$0 has no sweep for $source" >&2; exit 1; }
done

# Nothing here is timed, and the sanitizer is slow, so the runs go side by side, with one thread each.
# It tries only ten ports, so each run has ten of its own. In CUDA 13.0 it now and then crashes as
# it starts, which alone gives status 139. It can lose our program's status, so the log is read too.
export program scratch
for tool in racecheck memcheck; do
    for file in "$scratch"/*.yaml; do
        echo "$tool $(basename "$file" .yaml)"
    done
done | xargs -L 1 -P "$(nproc)" --process-slot-var=slot sh -c '
    export OMP_NUM_THREADS=1 OMP_PROC_BIND=false
    for attempt in 1 2 3; do
        compute-sanitizer --tool "$1" --racecheck-num-workers 1 --port $((49152 + 10 * slot)) \
            --kernel-name-exclude kns=fill_shared_memory --target-processes all --error-exitcode 1 \
            "$program" run "$scratch/$2.yaml" --require-gpu --force -o "$scratch/$1-$2.h5" >"$scratch/$1-$2.log" 2>&1
        case $? in
        0) grep -Eqx "[0-9]+ ok(, [0-9]+ skipped)?" "$scratch/$1-$2.log" || break
           echo "$1, $2: clean"
           exit ;;
        139) echo "$1, $2: compute-sanitizer itself crashed in attempt $attempt" ;;
        *) break ;;
        esac
    done
    cat "$scratch/$1-$2.log"
    echo "$1, $2: FAILED"
    exit 1' sanitize
