// The scan in one launch, which reads and writes each element once. A block scans a tile in its
// registers, and learns the sum of the tiles before it by decoupled look-back (Merrill and Garland,
// 2016). Tiles are large, so that few of them are under way and the look-back is short.
#include <breakeven_variant.h>

#if BE_WITH_CODE

#include "../block_scan.cuh"
#include "../look_back.cuh"
#include "../prefetch.cuh"
#include "../share.cuh"

constexpr unsigned THREADS = 256, PACKETS = 8;
using Elements = Share<uint32_t, PACKETS, LANES>;
constexpr size_t TILE = THREADS / LANES * Elements::SPAN;
constexpr size_t TILES_AHEAD = 200;

// Scans what a warp holds, and returns its total.
static __device__ uint32_t scan_in_warp(Elements &elements) {
    uint32_t total = 0;
#pragma unroll
    for (unsigned p = 0; p < PACKETS; p++) {
        uint32_t *packet = elements.at[p];
#pragma unroll
        for (unsigned k = 1; k < Elements::WIDTH; k++) {
            packet[k] += packet[k - 1];
        }
        const uint32_t so_far = warp_scan(packet[Elements::WIDTH - 1]);
        const uint32_t before = total + so_far - packet[Elements::WIDTH - 1];
#pragma unroll
        for (unsigned k = 0; k < Elements::WIDTH; k++) {
            packet[k] += before;
        }
        total += __shfl_sync(ALL_LANES, so_far, LANES - 1);
    }
    return total;
}

// One warp reads 32 notices at a time, with the nearest in lane 0. The last lane gets the result.
static __device__ uint32_t sum_of_earlier_tiles(Board board, Ticket own) {
    uint32_t sum = 0;
    for (unsigned end = own.tile;; end -= LANES) {
        const Notice notice =
            this_lane() < end ? board.wait_for({end - 1 - this_lane(), own.turn}) : Notice{0, true};
        const unsigned complete = __ballot_sync(ALL_LANES, notice.from_start);
        const bool is_covered = (complete & ((1U << this_lane()) - 1)) != 0;
        sum += is_covered ? 0 : notice.sum;
        if (complete != 0) {
            return warp_scan(sum);
        }
    }
}

static __device__ void prefetch_tile(const uint32_t *x, size_t n, size_t tile) {
    if (threadIdx.x == 0 && (tile + 1) * TILE <= n) {
        prefetch(x + tile * TILE, TILE * sizeof *x);
    }
}

static __global__ void __launch_bounds__(THREADS)
    scan(const uint32_t *x, uint32_t *sums, size_t n, Board board) {
    __shared__ uint32_t before_tile;
    if (blockIdx.x < TILES_AHEAD && gridDim.x > 3 * TILES_AHEAD) { // while the first tickets come
        prefetch_tile(x, n, blockIdx.x);
    }
    const Ticket ticket = board.take_ticket();
    const size_t first =
        ticket.tile * TILE + this_warp() * Elements::SPAN + this_lane() * Elements::WIDTH;
    Elements elements = Elements::load(x, first, n);
    prefetch_tile(x, n, ticket.tile + TILES_AHEAD);
    const uint32_t of_warp = scan_in_warp(elements);
    const Scanned<uint32_t> in_tile = block_scan<THREADS>(this_lane() == LANES - 1 ? of_warp : 0);
    if (this_warp() == 0) {
        if (this_lane() == LANES - 1) {
            board.post(ticket, {in_tile.total, false});
        }
        const uint32_t before = sum_of_earlier_tiles(board, ticket);
        if (this_lane() == LANES - 1) {
            board.post(ticket, {before + in_tile.total, true});
            before_tile = before;
        }
    }
    __syncthreads();
    const uint32_t before_warp = before_tile + in_tile.before;
#pragma unroll
    for (unsigned k = 0; k < PACKETS * Elements::WIDTH; k++) {
        elements.at[k / Elements::WIDTH][k % Elements::WIDTH] += before_warp;
    }
    elements.store(sums, first, n);
}

static size_t tiles(const be_call *call) {
    return ceil_div(call->dims[0], TILE);
}

static be_status applies(const be_call *call) {
    return grid_fits(tiles(call));
}

static size_t workspace_bytes(const be_call *call) {
    return board_bytes(tiles(call));
}

static be_status setup(const be_call *call, void **) {
    return BE_CUDA_STATUS(cudaMemsetAsync(call->workspace, 0, workspace_bytes(call)));
}

static be_status run(const be_call *call) {
    scan<<<static_cast<unsigned>(tiles(call)), THREADS>>>(
        static_cast<const uint32_t *>(call->operands[0]),
        static_cast<uint32_t *>(call->operands[1]), call->dims[0], board_in(call->workspace));
    return launched();
}

#endif

BE_VARIANT = {
    .info = {.name = "cuda_tuned",
             .workload = "scan",
             .summary = "one pass with decoupled look-back",
             .backend = BE_BACKEND_CUDA,
             .precision = BE_EXACT},
    BE_CODE(.applies = applies, .workspace_bytes = workspace_bytes, .setup = setup, .run = run),
};
